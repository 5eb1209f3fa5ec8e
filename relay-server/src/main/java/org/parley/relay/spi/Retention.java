package org.parley.relay.spi;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.wire.Refusal;

/**
 * How long a channel is kept after its last entry; empty for ever. A chat is kept for as long as it has a member.
 *
 * @param ended for meetings and runs that have ended, and for whatever all members have left
 * @param unfinished for meetings and runs that have not ended
 */
public record Retention(Optional<Duration> ended, Optional<Duration> unfinished) {
    public static final Duration LEAST = Duration.ofDays(1);

    public static final Retention DEFAULT = new Retention(Optional.of(Duration.ofDays(365)), Optional.empty());

    public Retention {
        if (Stream.concat(ended.stream(), unfinished.stream()).anyMatch(time -> time.compareTo(LEAST) < 0)) {
            throw new Refusal(Refusal.Code.MALFORMED, "A channel is kept for at least a day.");
        }
    }
}
