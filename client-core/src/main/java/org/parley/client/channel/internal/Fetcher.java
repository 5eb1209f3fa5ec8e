package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.client.account.internal.Session;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.EntryPage;
import org.parley.wire.spi.rpc.RelayRequest;

/** Fetches a channel's entries. If the relay has been restored from a backup, it first puts back those that were lost. */
final class Fetcher {
    /** The generation of a channel that has not been read yet. */
    static final long UNKNOWN = 0;

    private final ChannelId channel;
    private final Session session;
    private final LogCache cache;
    private volatile long generation = UNKNOWN;
    private volatile long leastGeneration = UNKNOWN;
    private volatile Instant relayTime = Instant.EPOCH;

    Fetcher(ChannelId channel, Session session, LogCache cache) {
        this.channel = channel;
        this.session = session;
        this.cache = cache;
    }

    /** The relay's generation in which this device's log is known to be the start of the relay's. */
    long generation() {
        return generation;
    }

    void resumeIn(long cached) {
        generation = cached;
    }

    /** For a history that has parted from one in {@code lost}. A relay that went back to that would hide the parting. */
    void follow(long lost) {
        leastGeneration = lost + 1;
    }

    Instant relayTime() {
        return relayTime;
    }

    /** The entries that follow what {@code known} has accepted; nothing if a restored relay has gone on another way. */
    Optional<List<Entry>> after(Verifier known) {
        int held = known.log().head();
        List<Entry> entries = new ArrayList<>();
        while (true) {
            Optional<EntryPage> answer = read((long) held + entries.size(), held > 0);
            long now = answer.map(EntryPage::generation)
                    .orElseGet(() -> session.relay().call(new RelayRequest.GetGeneration()));
            if (now < Math.max(generation, leastGeneration)) {
                throw new ChannelFault(Texts.get("restored.unmarked"));
            }
            if (now != generation && held + entries.size() > 0) {
                entries.clear();
                if (!putBack(known, answer.map(EntryPage::head).orElse(0L), now)) {
                    return Optional.empty();
                }
                generation = now;
                continue;
            }
            generation = now;
            EntryPage page = answer.orElseThrow(() -> new ChannelFault(Texts.get("restored.unmarked")));
            entries.addAll(page.entries());
            long reached = (long) held + entries.size();
            if (reached == page.head()) {
                relayTime = page.now();
                return Optional.of(entries);
            }
            if (page.entries().isEmpty() || reached > page.head()) {
                throw ChannelFault.relayed(Math.min(page.head(), reached) + 1, "is missing");
            }
        }
    }

    /** Gives the relay those chunks of a log that it lacks and this device has. */
    void supplyChunks(Log log) {
        List<Bytes> held = log.posts().stream()
                .flatMap(post -> chunksOf(post.entry()))
                .filter(cache::hasChunk)
                .collect(toList());
        for (int from = 0; from < held.size(); from += RelayRequest.Lacking.MAX_DIGESTS) {
            List<Bytes> some = held.subList(from, Math.min(held.size(), from + RelayRequest.Lacking.MAX_DIGESTS));
            session.relay().call(new RelayRequest.Lacking(channel, some)).stream()
                    .filter(some::contains)
                    .forEach(this::putChunk);
        }
    }

    /** Starts at the last entry that both have, since whoever put that one back has compared all before it. */
    private boolean putBack(Verifier known, long relayHead, long now) {
        List<VerifiedEntry> posts = known.log().posts();
        try {
            for (VerifiedEntry post :
                    posts.subList((int) Math.max(0, Math.min(relayHead, posts.size()) - 1), posts.size())) {
                if (post.sequence() > relayHead) {
                    chunksOf(post.entry()).forEach(this::putChunk);
                }
                RelayRequest.PutBack request = new RelayRequest.PutBack(
                        post.entry(), known.certificateOf(post.sender().id()), now);
                if (session.relay().call(request).outcome() == Appended.Outcome.CONFLICT) {
                    return false;
                }
            }
            return true;
        } catch (Refusal e) {
            if (e.code() == Refusal.Code.FORBIDDEN) {
                // The relay's log has gone on without this user in it.
                return false;
            }
            throw e.code() == Refusal.Code.TOO_LARGE ? new ChannelFault(e.getMessage()) : e;
        }
    }

    private void putChunk(Bytes digest) {
        cache.chunk(digest).ifPresent(content -> session.relay().call(new RelayRequest.PutChunk(channel, content)));
    }

    /** Nothing if the relay takes this user for a stranger although they were a member. */
    private Optional<EntryPage> read(long after, boolean wasMember) {
        try {
            return Optional.of(session.relay().call(new RelayRequest.Read(channel, after)));
        } catch (Refusal e) {
            if (e.code() == Refusal.Code.MALFORMED) {
                throw ChannelFault.relayed(after + 1, "or a later one cannot be read");
            }
            if (e.code() == Refusal.Code.FORBIDDEN && wasMember) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Stream<Bytes> chunksOf(Entry entry) {
        return Stream.of(entry.header().message(), entry.header().note())
                .filter(body -> !body.isAttached())
                .flatMap(body -> body.chunks().stream());
    }
}
