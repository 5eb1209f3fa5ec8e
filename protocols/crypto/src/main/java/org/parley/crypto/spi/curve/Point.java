package org.parley.crypto.spi.curve;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable affine point, with fully reduced coordinates in the limbs of its {@link Field}. */
public final class Point {
    /** The neutral element of every curve. */
    public static final Point INFINITY = new Point(new long[0], new long[0]);

    final long[] x;
    final long[] y;

    Point(long[] x, long[] y) {
        this.x = x;
        this.y = y;
    }

    public boolean isInfinity() {
        return x.length == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Point that && Arrays.equals(x, that.x) && Arrays.equals(y, that.y);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(x);
    }
}
