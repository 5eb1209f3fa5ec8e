package org.parley.client.channel.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import org.parley.client.account.internal.Line;
import org.parley.client.account.internal.Session;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.rpc.RelayRequest;

/** The relay's turn at a step, renewed until it is closed. It only saves work: conditional appends keep the order. */
public final class Turn implements AutoCloseable {
    private final Future<?> renewal;
    private final Runnable giveBack;

    private Turn(Future<?> renewal, Runnable giveBack) {
        this.renewal = renewal;
        this.giveBack = giveBack;
    }

    static Optional<Turn> take(Session session, ChannelId channel, String step, Duration patience) {
        Line relay = session.relay();
        Duration most = RelayRequest.TakeTurn.MAX_PATIENCE;
        Duration left = patience;
        while (!relay.call(new RelayRequest.TakeTurn(channel, step, left.compareTo(most) < 0 ? left : most))) {
            left = left.minus(most);
            if (left.isNegative() || left.isZero()) {
                return Optional.empty();
            }
        }
        Future<?> renewal = session.network()
                .every(
                        RelayRequest.TakeTurn.LEASE.dividedBy(3),
                        () -> relay.tell(new RelayRequest.TakeTurn(channel, step, Duration.ZERO)));
        return Optional.of(new Turn(renewal, () -> relay.tell(new RelayRequest.EndTurn(channel, step))));
    }

    @Override
    public void close() {
        renewal.cancel(false);
        giveBack.run();
    }
}
