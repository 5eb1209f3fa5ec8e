package org.parley.client.channel.internal;

import java.time.Duration;
import java.util.Optional;
import org.parley.client.account.internal.ReconnectingClient;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.rpc.RelayRequest;

/** The relay's turn at a step. It only saves work: conditional appends keep the order. */
public final class Turn implements AutoCloseable {
    private static final Duration RENEWAL = RelayRequest.TakeTurn.LEASE.dividedBy(3);

    private final ReconnectingClient relay;
    private final ChannelId channel;
    private final String step;
    private volatile long renewed = System.nanoTime();

    private Turn(ReconnectingClient relay, ChannelId channel, String step) {
        this.relay = relay;
        this.channel = channel;
        this.step = step;
    }

    static Optional<Turn> take(ReconnectingClient relay, ChannelId channel, String step, Duration patience) {
        Duration most = RelayRequest.TakeTurn.MAX_PATIENCE;
        Duration left = patience;
        while (!relay.call(new RelayRequest.TakeTurn(channel, step, left.compareTo(most) < 0 ? left : most))) {
            left = left.minus(most);
            if (left.isNegative() || left.isZero()) {
                return Optional.empty();
            }
        }
        return Optional.of(new Turn(relay, channel, step));
    }

    /** The relay takes a turn back after a while, so whoever computes calls this between pieces of work. It does not block. */
    public void renewIfDue() {
        if (System.nanoTime() - renewed > RENEWAL.toNanos()) {
            renewed = System.nanoTime();
            relay.tell(new RelayRequest.TakeTurn(channel, step, Duration.ZERO));
        }
    }

    @Override
    public void close() {
        relay.tell(new RelayRequest.EndTurn(channel, step));
    }
}
