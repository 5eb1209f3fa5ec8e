package org.parley.server.spi;

import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import org.parley.wire.Refusal;

/**
 * What the servers of one process share.
 *
 * @param limits those that differ from their defaults
 */
public record ServerContext(Clock clock, Map<Limit, Long> limits, Monitor monitor) {
    public ServerContext {
        limits = Map.copyOf(limits);
    }

    /** With the default limits, and a monitor that nobody reads. */
    public static ServerContext on(Clock clock) {
        return new ServerContext(clock, Map.of(), new Monitor());
    }

    public ServerContext with(Limit limit, long value) {
        Map<Limit, Long> changed = new HashMap<>(limits);
        changed.put(limit, value);
        return new ServerContext(clock, changed, monitor);
    }

    public long limit(Limit limit) {
        return limits.getOrDefault(limit, limit.byDefault());
    }

    /** Counts that someone is past a limit, and says so in words for them. */
    public Refusal past(Limit limit, Refusal.Code code, String advice) {
        monitor.refused(limit);
        return new Refusal(code, "This server allows " + limit(limit) + " " + limit.counted() + ". " + advice);
    }
}
