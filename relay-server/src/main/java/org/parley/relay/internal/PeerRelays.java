package org.parley.relay.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.Feed;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.StartedParts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/** Keeps this relay's users abreast of what happens at the other relays of its store: new entries, and who is online. */
public final class PeerRelays implements Feed.Listener {
    private static final int VERSION = 1;
    private static final int USERS_PER_NOTICE = 100;
    private static final Duration REPORT = Duration.ofMillis(250);
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    /** After this silence a relay counts as dead, and its users as offline. */
    private static final Duration SILENCE = Duration.ofSeconds(45);

    private final Bytes self = Bytes.random(8);
    private final NewsAnnouncer news;
    private final OnlineUsers online;
    private final ServerContext site;
    private final Map<Bytes, Instant> lastHeard = new HashMap<>();
    /** Whether to ask the others for all that they know. */
    private final AtomicBoolean asking = new AtomicBoolean(true);

    private Instant lastSpoke = Instant.MIN;

    private PeerRelays(NewsAnnouncer news, OnlineUsers online, ServerContext site) {
        this.news = news;
        this.online = online;
        this.site = site;
    }

    /** False if the store cannot be shared. */
    public static boolean join(
            ChannelStore store, NewsAnnouncer news, OnlineUsers online, ServerContext site, StartedParts parts) {
        PeerRelays peers = new PeerRelays(news, online, site);
        Optional<Feed> feed = store.follow(peers).map(parts::add);
        feed.ifPresent(joined -> {
            online.reportAll();
            parts.repeat("relay-peers", REPORT, () -> peers.speak(joined));
        });
        return feed.isPresent();
    }

    @Override
    public void appended(ChannelId channel, long sequence, boolean changesMembers) {
        news.fromElsewhere(channel, sequence, changesMembers);
    }

    @Override
    public synchronized void heard(Bytes encoded) {
        Fields notice = Fields.decode(encoded);
        if (notice.number("v") != VERSION) {
            // A relay of another release, during an upgrade.
            return;
        }
        Bytes relay = notice.bytes("relay");
        if (lastHeard.put(relay, site.clock().instant()) == null) {
            asking.set(true);
        }
        if (notice.flag("asking")) {
            online.reportAll();
        }
        for (Fields report : notice.list("users", Fields.class, report -> report)) {
            online.watchElsewhere(
                    relay,
                    new UserId(report.bytes("user")),
                    Set.copyOf(report.list("watches", Bytes.class, UserId::new)));
        }
    }

    @Override
    public void resumed() {
        site.monitor().count(Monitor.Event.FEED_RESUMED);
        asking.set(true);
    }

    private void speak(Feed feed) {
        Instant now = site.clock().instant();
        forgetThoseSilentSince(now.minus(SILENCE));
        while (true) {
            Map<UserId, Set<UserId>> report = online.takeReport(USERS_PER_NOTICE);
            boolean asks = asking.getAndSet(false);
            if (report.isEmpty() && !asks && now.isBefore(lastSpoke.plus(HEARTBEAT))) {
                return;
            }
            try {
                feed.tell(Fields.version(VERSION)
                        .put("relay", self)
                        .put("asking", asks)
                        .putAll(
                                "users",
                                report.entrySet(),
                                each -> new Fields()
                                        .put("user", each.getKey().bytes())
                                        .putAll("watches", each.getValue(), UserId::bytes))
                        .encode());
                lastSpoke = now;
            } catch (Refusal e) {
                online.reportAgain(report.keySet());
                asking.compareAndSet(false, asks);
                return;
            }
        }
    }

    private synchronized void forgetThoseSilentSince(Instant since) {
        lastHeard.forEach((relay, heard) -> {
            if (heard.isBefore(since)) {
                online.forget(relay);
            }
        });
        lastHeard.values().removeIf(heard -> heard.isBefore(since));
    }
}
