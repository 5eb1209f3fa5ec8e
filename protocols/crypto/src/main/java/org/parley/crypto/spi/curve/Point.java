package org.parley.crypto.spi.curve;

import java.math.BigInteger;
import java.util.Arrays;
import org.bouncycastle.math.raw.Nat;
import org.jspecify.annotations.Nullable;

/** An immutable affine point, with fully reduced coordinates in little-endian words. */
public final class Point {
    /** The neutral element of every curve. */
    public static final Point INFINITY = new Point(new int[0], new int[0]);

    final int[] x;
    final int[] y;

    Point(int[] x, int[] y) {
        this.x = x;
        this.y = y;
    }

    public boolean isInfinity() {
        return x.length == 0;
    }

    static BigInteger number(int[] coordinate) {
        return Nat.toBigInteger(coordinate.length, coordinate);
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
