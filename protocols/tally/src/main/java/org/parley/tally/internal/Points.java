package org.parley.tally.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.Point;

/** The tally's curve, and its points as they stand in a state. */
public final class Points {
    static final Curve CURVE = Curve.SECP256K1;
    static final Point G = CURVE.generator().point();
    static final int BYTES = CURVE.elementBytes();
    public static final int SCALAR_BYTES = 32;

    private Points() {}

    /** No state holds the identity: it would be an unmasked ciphertext or a key that guards nothing. */
    static List<Point> decode(byte[] bytes, int offset, int count) {
        return Lists.tabulate(count, i -> {
            Point point = CURVE.decode(Arrays.copyOfRange(bytes, offset + i * BYTES, offset + (i + 1) * BYTES));
            if (point.isInfinity()) {
                throw new IllegalArgumentException("it holds the identity point");
            }
            return point;
        });
    }

    public static byte[] encode(List<Point> points) {
        ByteBuffer out = ByteBuffer.allocate(points.size() * BYTES);
        points.forEach(point -> out.put(CURVE.encode(point)));
        return out.array();
    }

    public static byte[] encode(BigInteger scalar) {
        return BigIntegers.asUnsignedByteArray(SCALAR_BYTES, scalar);
    }

    public static BigInteger randomScalar() {
        return CURVE.randomScalars(1).get(0);
    }

    /** Many at the price of one call to the system's source. That one is 0 is too unlikely to check. */
    static List<BigInteger> randomScalars(int count) {
        return Seed.random().below(CURVE.order(), count);
    }

    static byte[] encodeRows(List<List<Point>> rows) {
        return encode(flatten(rows));
    }

    static byte[] join(List<byte[]> parts) {
        return org.bouncycastle.util.Arrays.concatenate(parts.toArray(new byte[0][]));
    }

    static <T> List<List<T>> rows(List<T> values, int length) {
        return Lists.tabulate(values.size() / length, row -> values.subList(row * length, (row + 1) * length));
    }

    static List<Point> flatten(List<List<Point>> rows) {
        List<Point> points = new ArrayList<>();
        rows.forEach(points::addAll);
        return points;
    }

    public static Point timesG(BigInteger scalar) {
        return CURVE.generator().multiply(List.of(scalar)).get(0);
    }

    static Point sum(List<Point> points) {
        return CURVE.sum(List.of(points)).get(0);
    }

    static List<Point> subtract(List<Point> left, List<Point> right) {
        return CURVE.add(left, Lists.map(right, CURVE::negate));
    }
}
