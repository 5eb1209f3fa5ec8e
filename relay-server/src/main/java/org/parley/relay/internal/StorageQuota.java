package org.parley.relay.internal;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.server.spi.Limit;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.RefusalReason;
import org.parley.wire.spi.UserId;

/** Holds each account to its share of the store. What it has stored through other relays counts within minutes. */
public final class StorageQuota {
    private static final Duration RECOUNT = Duration.ofMinutes(5);

    private final ServerContext site;
    private final LoadingCache<UserId, AtomicLong> used;

    public StorageQuota(ChannelStore store, ServerContext site) {
        this.site = site;
        this.used = Caffeine.newBuilder()
                .maximumSize(100_000)
                .expireAfterWrite(RECOUNT)
                .build(user -> new AtomicLong(store.bytesOf(user)));
    }

    void requireRoom(UserId user, long bytes) {
        if (used.get(user).get() + bytes > site.limit(Limit.STORAGE_MIB) << 20) {
            throw RefusalReason.STORAGE_FULL.of(
                    site.past(
                            Limit.STORAGE_MIB,
                            Refusal.Code.TOO_LARGE,
                            "Yours is full. Room is freed as ended meetings and runs expire, or the operator can raise the limit."));
        }
    }

    void charge(UserId user, long bytes) {
        Optional.ofNullable(used.getIfPresent(user)).ifPresent(sum -> sum.addAndGet(bytes));
    }

    void recount() {
        used.invalidateAll();
    }
}
