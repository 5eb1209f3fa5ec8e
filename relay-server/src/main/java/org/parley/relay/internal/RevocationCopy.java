package org.parley.relay.internal;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Revocations;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The relay's copy of the revocation list. It is kept on disk, so it holds while the keyserver is away, and with its
 * signatures, so that a keyserver that has forgotten some of it takes that back.
 */
public final class RevocationCopy {
    public static final Duration POLL = Duration.ofSeconds(15);

    private static final Logger LOG = LoggerFactory.getLogger(RevocationCopy.class);
    private static final int VERSION = 1;

    private final Path file;
    private final Enrolment enrolment;
    private final Clock clock;
    private final Set<UserId> users = ConcurrentHashMap.newKeySet();
    private final List<Revocations> pages = new ArrayList<>();
    private final Set<UserId> signed = new HashSet<>();
    private long upTo;
    private long savedUpTo;
    private boolean failing;
    private volatile boolean includesThisRelay;
    private volatile Instant fetched = Instant.EPOCH;

    public RevocationCopy(Path data, Enrolment enrolment, Clock clock) {
        this.file = data.resolve("revocations");
        this.enrolment = enrolment;
        this.clock = clock;
        PrivateFiles.read(file, "revocation list", VERSION, kept -> kept).ifPresent(kept -> {
            Bytes ids = kept.bytes("users");
            for (int at = 0; at < ids.length(); at += UserId.LENGTH) {
                users.add(new UserId(ids.slice(at, at + UserId.LENGTH)));
            }
            // A file without the signed pages is completed by fetching the list from its start.
            if (kept.has("pages")) {
                Fields.decode(kept.bytes("pages"), Integer.MAX_VALUE)
                        .list("pages", Fields.class, Revocations::from)
                        .forEach(this::keep);
                upTo = kept.number("upTo");
            }
            savedUpTo = upTo;
        });
    }

    boolean contains(UserId user) {
        return users.contains(user);
    }

    public Instant fetched() {
        return fetched;
    }

    /** Fetches what is new. A failure is logged once, and the list stays as it is. */
    public synchronized void poll() {
        try {
            for (Revocations page = next(); !page.users().isEmpty(); page = next()) {
                users.addAll(page.users());
                keep(page);
                upTo = page.upTo();
            }
            fetched = clock.instant();
            if (savedUpTo != upTo) {
                PrivateFiles.write(
                        file,
                        Fields.version(VERSION)
                                .put("upTo", upTo)
                                .put(
                                        "pages",
                                        new Fields()
                                                .putAll("pages", pages, Revocations::toFields)
                                                .encode())
                                .put(
                                        "users",
                                        Bytes.concat(users.stream()
                                                .map(UserId::bytes)
                                                .toList())));
                savedUpTo = upTo;
            }
            returnForgotten();
            failing = false;
        } catch (Refusal e) {
            if (!failing && !Thread.currentThread().isInterrupted()) {
                LOG.atWarn().addKeyValue("cause", e.getMessage()).log("The revocation list cannot be renewed");
            }
            failing = true;
        }
        includesThisRelay = contains(enrolment.id().listEntry());
    }

    /** Whether this relay's own key is on the list. */
    public boolean includesThisRelay() {
        return includesThisRelay;
    }

    /** Refuses as a relay that is down would, so that clients keep their work and turn to another. */
    public void requireThisRelayGood() {
        if (includesThisRelay()) {
            throw new Refusal(Refusal.Code.UNAVAILABLE, "The operator has revoked this relay's certificate.");
        }
    }

    private void keep(Revocations page) {
        if (page.users().size() <= Revocations.PAGE && signed.addAll(page.users())) {
            pages.add(page);
        }
    }

    /** This relay has all that the keyserver has, so a shorter list there lacks something. The newest is likeliest. */
    private void returnForgotten() {
        long known = signed.isEmpty() ? 0 : enrolment.ask(new KeyserverRequest.CountRevocations());
        for (int page = pages.size() - 1; page >= 0 && known < signed.size(); page--) {
            known = enrolment.ask(new KeyserverRequest.ReturnRevocations(pages.get(page)));
        }
    }

    private Revocations next() {
        return enrolment
                .ask(new KeyserverRequest.GetRevocations(upTo))
                .following(upTo, enrolment.credentials().authority());
    }
}
