package org.parley.server.spi;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.parley.wire.Refusal;
import org.parley.wire.spi.RefusalReason;

/** A token bucket for each key, in this process's memory. */
public final class RateLimit<K> {
    private static final int REMEMBERED = 100_000;

    private final ServerContext site;
    private final Limit limit;
    private final Duration period;
    private final Cache<K, Bucket> buckets;
    private final TimeMeter time = new TimeMeter() {
        @Override
        public long currentTimeNanos() {
            return TimeUnit.MILLISECONDS.toNanos(site.clock().millis());
        }

        @Override
        public boolean isWallClockBased() {
            return true;
        }
    };

    public RateLimit(ServerContext site, Limit limit, Duration period) {
        this.site = site;
        this.limit = limit;
        this.period = period;
        // A bucket that nobody has used for a period is full again, and so as good as a new one.
        this.buckets = Caffeine.newBuilder()
                .maximumSize(REMEMBERED)
                .expireAfterAccess(period)
                .build();
    }

    /** Takes one use from the key's bucket, or refuses. */
    public void spend(K key) {
        ConsumptionProbe probe = buckets.get(key, absent -> fullBucket()).tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill()) + 1;
            throw RefusalReason.RATE.of(
                    site.past(limit, Refusal.Code.TOO_FAST, "Try again in " + seconds + " s."), seconds);
        }
    }

    /** Takes one use from the key's bucket, and tells whether there was one. */
    public boolean trySpend(K key) {
        boolean spent = buckets.get(key, absent -> fullBucket()).tryConsume(1);
        if (!spent) {
            site.monitor().refused(limit);
        }
        return spent;
    }

    private Bucket fullBucket() {
        long amount = site.limit(limit);
        return Bucket.builder()
                .addLimit(band -> band.capacity(amount).refillGreedy(amount, period))
                .withCustomTimePrecision(time)
                .build();
    }
}
