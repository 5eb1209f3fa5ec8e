package org.parley.tally.internal;

import java.util.List;
import org.parley.crypto.spi.curve.Point;

/**
 * The public part of a state.
 *
 * @param required how many of those who answered were required
 * @param layers the keys whose sum the state is encrypted under: one for each person who has answered and not finished,
 *     or the dealt key alone; none once the result is open
 * @param shares the holders of the dealt key who have finished, until the result is open
 */
public record StateHeader(int answered, int required, int finished, List<Point> layers, List<Holder> shares) {
    /** The holder of the share f(number) of the dealt key, and that share times G. */
    public record Holder(int number, Point key) {}

    public boolean isOpen() {
        return layers.isEmpty();
    }

    public Point key() {
        return Points.sum(layers);
    }
}
