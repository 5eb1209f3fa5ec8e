package org.parley.crypto.spi.curve;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECFieldElement;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.endo.GLVEndomorphism;
import org.bouncycastle.math.raw.Nat;
import org.bouncycastle.util.Pack;
import org.jspecify.annotations.Nullable;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Group;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;

/** The points of y² = x³ + ax + b, a group of prime order. Any number of threads may use it at once. */
public final class Curve implements Group<Point> {
    public static final Curve SECP256K1 = new Curve("secp256k1", Field.SECP256K1);
    public static final Curve P384 = new Curve("secp384r1", Field.P384);

    /** Half of all x are on the curve, so two bytes of an embedded block's x are plenty to find one. */
    private static final int COUNTER_BYTES = 2;

    final Field field;
    final int[] prime;
    final int[] a;
    final boolean hasLinearTerm;
    private final int[] b;
    private final int[] zero;
    private final ECCurve reference;
    private final @Nullable GLVEndomorphism endomorphism;
    private final int[] cubeRootOfUnity;
    private final FixedBase generator;

    private Curve(String name, Field field) {
        X9ECParameters parameters = CustomNamedCurves.getByName(name);
        this.field = field;
        this.reference = parameters.getCurve();
        int bits = reference.getFieldSize();
        this.prime = Nat.fromBigInteger(bits, reference.getField().getCharacteristic());
        this.a = words(reference.getA());
        this.b = words(reference.getB());
        this.zero = new int[prime.length];
        this.hasLinearTerm = !reference.getA().isZero();
        this.endomorphism = reference.getEndomorphism() instanceof GLVEndomorphism glv ? glv : null;
        ECPoint g = parameters.getG().normalize();
        ECPoint image =
                endomorphism == null ? g : endomorphism.getPointMap().map(g).normalize();
        this.cubeRootOfUnity = words(image.getAffineXCoord().divide(g.getAffineXCoord()));
        this.generator = new FixedBase(this, fromReference(g));
    }

    public BigInteger order() {
        return reference.getOrder();
    }

    /** The standard generator G, with a table that all users of this curve share. */
    public FixedBase generator() {
        return generator;
    }

    /** Uniform scalars other than 0. */
    public List<BigInteger> randomScalars(int count) {
        return Lists.tabulate(count, i -> Randomness.nonZeroBelow(order()));
    }

    public Point negate(Point point) {
        if (point.isInfinity()) {
            return point;
        }
        int[] y = new int[prime.length];
        field.subtract(zero, point.y, y);
        return new Point(point.x, y);
    }

    /** The element-wise sums of two lists of one length. */
    public List<Point> add(List<Point> left, List<Point> right) {
        if (left.size() != right.size()) {
            throw new IllegalArgumentException("Cannot add " + left.size() + " points to " + right.size() + ".");
        }
        Point[] sums = new Point[left.size()];
        Additions additions = new Additions(this);
        for (int i = 0; i < sums.length; i++) {
            additions.set(sums, i, left.get(i), right.get(i));
        }
        additions.flush();
        return Arrays.asList(sums);
    }

    /** The sum of each list. */
    public List<Point> sum(List<List<Point>> lists) {
        Point[][] rows = lists.stream().map(list -> list.toArray(new Point[0])).toArray(Point[][]::new);
        new Additions(this).sumRows(rows);
        return Lists.tabulate(rows.length, i -> rows[i].length == 0 ? Point.INFINITY : rows[i][0]);
    }

    @Override
    public List<Point> combine(List<List<Term<Point>>> sums) {
        return new Straus(this).combine(sums);
    }

    /** Both coordinates, since recovering y takes a square root. Infinity is all zeros. */
    @Override
    public int elementBytes() {
        return 2 * coordinateBytes();
    }

    @Override
    public byte[] encode(Point point) {
        byte[] encoded = new byte[elementBytes()];
        for (int i = 0; i < point.x.length; i++) {
            int offset = coordinateBytes() - Integer.BYTES * (i + 1);
            Pack.intToBigEndian(point.x[i], encoded, offset);
            Pack.intToBigEndian(point.y[i], encoded, offset + coordinateBytes());
        }
        return encoded;
    }

    @Override
    public Point decode(byte[] encoded) {
        if (encoded.length != elementBytes()) {
            throw new IllegalArgumentException("a point takes " + elementBytes() + " bytes, not " + encoded.length);
        }
        int[] x = new int[prime.length];
        int[] y = new int[prime.length];
        for (int i = 0; i < x.length; i++) {
            int offset = coordinateBytes() - Integer.BYTES * (i + 1);
            x[i] = Pack.bigEndianToInt(encoded, offset);
            y[i] = Pack.bigEndianToInt(encoded, offset + coordinateBytes());
        }
        if (Arrays.equals(x, zero) && Arrays.equals(y, zero)) {
            return Point.INFINITY;
        }
        if (Nat.gte(x.length, x, prime) || Nat.gte(y.length, y, prime) || !isOnCurve(x, y)) {
            throw new IllegalArgumentException("a point is not on the curve");
        }
        return new Point(x, y);
    }

    /** How many bytes {@link #embed} takes. */
    public int blockBytes() {
        return coordinateBytes() - COUNTER_BYTES;
    }

    /** A point whose x ends in the block, and whose logarithm nobody knows. */
    public Point embed(byte[] block) {
        if (block.length != blockBytes()) {
            throw new IllegalArgumentException("A block takes " + blockBytes() + " bytes, not " + block.length + ".");
        }
        BigInteger step = ONE.shiftLeft(Byte.SIZE * block.length);
        for (BigInteger number = new BigInteger(1, block); ; number = number.add(step)) {
            ECFieldElement x = reference.fromBigInteger(number);
            ECFieldElement y = x.square()
                    .add(reference.getA())
                    .multiply(x)
                    .add(reference.getB())
                    .sqrt();
            if (y != null) {
                return new Point(words(x), words(y));
            }
        }
    }

    /** The inverse of {@link #embed}. */
    public byte[] extract(Point point) {
        return Arrays.copyOfRange(encode(point), COUNTER_BYTES, coordinateBytes());
    }

    /** Short k₀ and k₁ with scalar·P = k₀·P + k₁·φ(P) (Gallant, Lambert, Vanstone); k₁ is 0 on a curve without φ. */
    BigInteger[] split(BigInteger scalar) {
        if (scalar.bitLength() <= splitBits() - 2) {
            return new BigInteger[] {scalar, ZERO};
        }
        BigInteger reduced = scalar.mod(order());
        if (endomorphism != null) {
            return endomorphism.decomposeScalar(reduced);
        }
        BigInteger negative = reduced.subtract(order());
        return new BigInteger[] {negative.bitLength() < reduced.bitLength() ? negative : reduced, ZERO};
    }

    /** A bound on the bits in either part of a {@link #split}. */
    int splitBits() {
        return order().bitLength() / (endomorphism == null ? 1 : 2) + 2;
    }

    /** φ(x, y) = (βx, y), where β³ = 1. */
    Point twist(Point point) {
        if (point.isInfinity()) {
            return point;
        }
        int[] x = new int[prime.length];
        field.multiply(point.x, cubeRootOfUnity, x, new int[2 * x.length]);
        return new Point(x, point.y);
    }

    ECPoint toReference(Point point) {
        return point.isInfinity()
                ? reference.getInfinity()
                : reference.createPoint(Point.number(point.x), Point.number(point.y));
    }

    Point fromReference(ECPoint point) {
        if (point.isInfinity()) {
            return Point.INFINITY;
        }
        ECPoint affine = point.normalize();
        return new Point(words(affine.getAffineXCoord()), words(affine.getAffineYCoord()));
    }

    private boolean isOnCurve(int[] x, int[] y) {
        int[] wide = new int[2 * x.length];
        int[] left = new int[x.length];
        int[] right = new int[x.length];
        field.square(y, left, wide);
        field.square(x, right, wide);
        field.add(right, a, right);
        field.multiply(right, x, right, wide);
        field.add(right, b, right);
        return Arrays.equals(left, right);
    }

    private int coordinateBytes() {
        return Integer.BYTES * prime.length;
    }

    private static int[] words(ECFieldElement element) {
        return Nat.fromBigInteger(element.getFieldSize(), element.toBigInteger());
    }
}
