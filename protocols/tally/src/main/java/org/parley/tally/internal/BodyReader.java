package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;
import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;

/** Reads bytes whose length has been checked. It throws {@link IllegalArgumentException} for a malformed value. */
final class BodyReader {
    private final byte[] bytes;
    private int position;

    BodyReader(byte[] bytes) {
        this.bytes = bytes;
    }

    int position() {
        return position;
    }

    /** What has been read from {@code start} on. */
    byte[] since(int start) {
        return Arrays.copyOfRange(bytes, start, position);
    }

    byte[] take(long length) {
        int start = position;
        position += Math.toIntExact(length);
        return since(start);
    }

    /** The identity is a point like any other here, since cheaters' layers can cancel. */
    Point point() {
        position += Points.BYTES;
        return CURVE.decode(bytes, position - Points.BYTES);
    }

    List<Point> points(int count) {
        return Lists.tabulate(count, i -> point());
    }

    List<List<Point>> rows(int count, int length) {
        return Lists.tabulate(count, i -> points(length));
    }

    BigInteger scalar() {
        BigInteger scalar = new BigInteger(1, take(Points.SCALAR_BYTES));
        require(scalar.compareTo(CURVE.order()) < 0, "it holds a scalar that is not reduced");
        return scalar;
    }
}
