package org.parley.relay.internal;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Revocations;
import org.parley.wire.internal.rpc.KeyserverRequest;
import org.parley.wire.spi.PrivateFiles;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The relay's copy of the revocation list. It is kept on disk, so it holds while the keyserver is away or has forgotten. */
final class Revoked {
    static final Duration POLL = Duration.ofSeconds(15);

    private static final Logger LOG = LoggerFactory.getLogger(Revoked.class);
    private static final int VERSION = 1;

    private final Path file;
    private final Enrolment enrolment;
    private final Clock clock;
    private final Set<UserId> users = ConcurrentHashMap.newKeySet();
    private long upTo;
    private long savedUpTo;
    private boolean failing;
    private volatile Instant fetched = Instant.EPOCH;

    Revoked(Path data, Enrolment enrolment, Clock clock) {
        this.file = data.resolve("revocations");
        this.enrolment = enrolment;
        this.clock = clock;
        PrivateFiles.read(file, "revocation list", VERSION, kept -> kept).ifPresent(kept -> {
            Bytes ids = kept.bytes("users");
            for (int at = 0; at < ids.length(); at += UserId.LENGTH) {
                users.add(new UserId(ids.slice(at, at + UserId.LENGTH)));
            }
            upTo = kept.number("upTo");
            savedUpTo = upTo;
        });
    }

    boolean contains(UserId user) {
        return users.contains(user);
    }

    Instant fetched() {
        return fetched;
    }

    /** Fetches what is new. A failure is logged once, and the list stays as it is. */
    synchronized void poll() {
        try {
            for (Revocations page = next(); !page.users().isEmpty(); page = next()) {
                users.addAll(page.users());
                upTo = page.upTo();
            }
            fetched = clock.instant();
            if (savedUpTo != upTo) {
                PrivateFiles.write(
                        file,
                        Fields.version(VERSION)
                                .put("upTo", upTo)
                                .put(
                                        "users",
                                        Bytes.concat(users.stream()
                                                .map(UserId::bytes)
                                                .toList())));
                savedUpTo = upTo;
            }
            failing = false;
        } catch (Refusal e) {
            if (!failing && !Thread.currentThread().isInterrupted()) {
                LOG.atWarn().addKeyValue("cause", e.getMessage()).log("The revocation list cannot be renewed");
            }
            failing = true;
        }
    }

    private Revocations next() {
        return enrolment
                .ask(new KeyserverRequest.GetRevocations(upTo))
                .following(upTo, enrolment.credentials().authority());
    }
}
