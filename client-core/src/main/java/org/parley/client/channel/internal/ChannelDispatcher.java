package org.parley.client.channel.internal;

import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.parley.wire.spi.ChannelId;

/** Takes each channel to whoever looks after its kind, one visit per channel at a time. */
public final class ChannelDispatcher implements AutoCloseable {
    private final Channels channels;
    private final Map<String, BiConsumer<Channel, Visit>> handlers;
    private final Set<ChannelId> visiting = new HashSet<>();
    private final Set<ChannelId> again = new HashSet<>();
    private volatile boolean closed;

    /** Each handler does all that can be done now in a channel of its kind. */
    public ChannelDispatcher(Channels channels, Map<String, BiConsumer<Channel, Visit>> handlers) {
        this.channels = channels;
        this.handlers = Map.copyOf(handlers);
    }

    /** Fetches the news and visits every channel. One that fails does not keep the others from their visit. */
    public void visitAll() {
        channels.refresh();
        RuntimeException failure = null;
        for (Channel channel : channels.all()) {
            try {
                visit(channel, Duration.ZERO, () -> false);
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null && !closed) {
            throw failure;
        }
    }

    /** Visits a channel, or has the visit that is under way there look once more before it ends. */
    void visit(Channel channel, Duration linger, BooleanSupplier stopped) {
        BiConsumer<Channel, Visit> handler = handlers.get(channel.kind());
        if (handler == null || channels.isUnwanted(channel) || !enter(channel.id())) {
            return;
        }
        Visit visit = new Visit(true, linger, () -> closed || stopped.getAsBoolean());
        boolean inside = true;
        try {
            while (inside && !visit.stopped().getAsBoolean()) {
                // The channel may have been given a successor since the last round.
                Channel current = channels.get(channel.id());
                channels.mend(current);
                handler.accept(current, visit);
                inside = stayIfAsked(channel.id());
            }
        } finally {
            if (inside) {
                leave(channel.id());
            }
        }
    }

    private synchronized boolean enter(ChannelId id) {
        if (visiting.add(id)) {
            again.remove(id);
            return true;
        }
        again.add(id);
        return false;
    }

    private synchronized boolean stayIfAsked(ChannelId id) {
        boolean asked = again.remove(id);
        if (!asked) {
            leave(id);
        }
        return asked;
    }

    private synchronized void leave(ChannelId id) {
        visiting.remove(id);
    }

    @Override
    public void close() {
        closed = true;
        channels.wakeAll();
    }
}
