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
import org.bouncycastle.math.raw.Mod;
import org.bouncycastle.math.raw.Nat;
import org.bouncycastle.util.Pack;
import org.jspecify.annotations.Nullable;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Group;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;

/** The points of y² = x³ + ax + b, a group of prime order. Any number of threads may use it at once. */
public final class Curve implements Group<Point> {
    public static final Curve SECP256K1 = new Curve("secp256k1", new Secp256k1Field());
    public static final Curve P384 = new Curve("secp384r1", new P384Field());

    /** Half of all x are on the curve, so two bytes of an embedded block's x are plenty to find one. */
    private static final int COUNTER_BYTES = 2;

    final Field field;
    final int[] prime;
    final long[] a;
    final boolean hasLinearTerm;
    private final long[] b;
    private final long[] zero;
    private final ECCurve reference;
    private final @Nullable GLVEndomorphism endomorphism;
    private final long[] cubeRootOfUnity;
    private final FixedBase generator;

    private Curve(String name, Field field) {
        X9ECParameters parameters = CustomNamedCurves.getByName(name);
        this.field = field;
        this.reference = parameters.getCurve();
        int bits = reference.getFieldSize();
        this.prime = Nat.fromBigInteger(bits, reference.getField().getCharacteristic());
        this.a = limbs(reference.getA());
        this.b = limbs(reference.getB());
        this.zero = new long[field.limbs()];
        this.hasLinearTerm = !reference.getA().isZero();
        this.endomorphism = reference.getEndomorphism() instanceof GLVEndomorphism glv ? glv : null;
        ECPoint g = parameters.getG().normalize();
        ECPoint image =
                endomorphism == null ? g : endomorphism.getPointMap().map(g).normalize();
        this.cubeRootOfUnity = limbs(image.getAffineXCoord().divide(g.getAffineXCoord()));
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
        long[] y = new long[zero.length];
        field.subtract(zero, point.y, y);
        field.reduce(y);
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
        if (sums.stream()
                .allMatch(sum -> sum.stream().allMatch(term -> term.weight().equals(ONE)))) {
            return sum(Lists.map(sums, sum -> Lists.map(sum, Term::value)));
        }
        if (sums.size() == 1 && sums.get(0).size() >= Pippenger.FEWEST_TERMS) {
            return List.of(Pippenger.sum(this, sums.get(0)));
        }
        return new Straus(this).combine(sums);
    }

    @Override
    public List<Point> multiply(List<Point> points, BigInteger scalar) {
        try {
            return points.size() < SharedScalar.FEWEST_POINTS
                    ? Group.super.multiply(points, scalar)
                    : SharedScalar.multiply(this, points, scalar);
        } catch (ArithmeticException e) {
            return Group.super.multiply(points, scalar);
        }
    }

    /** Both coordinates, since recovering y takes a square root. Infinity is all zeros. */
    @Override
    public int elementBytes() {
        return 2 * coordinateBytes();
    }

    @Override
    public byte[] encode(Point point) {
        byte[] encoded = new byte[elementBytes()];
        if (point.isInfinity()) {
            return encoded;
        }
        int[] x = field.toWords(point.x);
        int[] y = field.toWords(point.y);
        for (int i = 0; i < x.length; i++) {
            int offset = coordinateBytes() - Integer.BYTES * (i + 1);
            Pack.intToBigEndian(x[i], encoded, offset);
            Pack.intToBigEndian(y[i], encoded, offset + coordinateBytes());
        }
        return encoded;
    }

    @Override
    public Point decode(byte[] encoded) {
        if (encoded.length != elementBytes()) {
            throw new IllegalArgumentException("a point takes " + elementBytes() + " bytes, not " + encoded.length);
        }
        return decode(encoded, 0);
    }

    /** The point whose encoding starts at {@code start}. */
    public Point decode(byte[] encoded, int start) {
        int[] x = new int[prime.length];
        int[] y = new int[prime.length];
        for (int i = 0; i < x.length; i++) {
            int offset = start + coordinateBytes() - Integer.BYTES * (i + 1);
            x[i] = Pack.bigEndianToInt(encoded, offset);
            y[i] = Pack.bigEndianToInt(encoded, offset + coordinateBytes());
        }
        if (Nat.isZero(x.length, x) && Nat.isZero(y.length, y)) {
            return Point.INFINITY;
        }
        Point point = new Point(field.fromWords(x), field.fromWords(y));
        if (Nat.gte(x.length, x, prime) || Nat.gte(y.length, y, prime) || !isOnCurve(point.x, point.y)) {
            throw new IllegalArgumentException("a point is not on the curve");
        }
        return point;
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
                return new Point(limbs(x), limbs(y));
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
        long[] x = new long[zero.length];
        field.multiply(point.x, cubeRootOfUnity, x);
        field.reduce(x);
        return new Point(x, point.y);
    }

    /** 1 / element, which is reduced on the way. It throws {@link ArithmeticException} for 0. */
    long[] invert(long[] element) {
        field.reduce(element);
        int[] inverse = new int[prime.length];
        Mod.checkedModOddInverseVar(prime, field.toWords(element), inverse);
        return field.fromWords(inverse);
    }

    BigInteger number(long[] coordinate) {
        return Nat.toBigInteger(prime.length, field.toWords(coordinate));
    }

    /** Σ 2^i · columns[i], by Horner's rule in Jacobian coordinates. */
    Point fold(Point[] columns) {
        ECPoint sum = reference.getInfinity();
        for (int column = columns.length - 1; column >= 0; column--) {
            sum = sum.twicePlus(toReference(columns[column]));
        }
        return fromReference(sum);
    }

    ECPoint toReference(Point point) {
        return point.isInfinity() ? reference.getInfinity() : reference.createPoint(number(point.x), number(point.y));
    }

    Point fromReference(ECPoint point) {
        if (point.isInfinity()) {
            return Point.INFINITY;
        }
        ECPoint affine = point.normalize();
        return new Point(limbs(affine.getAffineXCoord()), limbs(affine.getAffineYCoord()));
    }

    private boolean isOnCurve(long[] x, long[] y) {
        long[] left = new long[x.length];
        long[] right = new long[x.length];
        field.square(y, left);
        field.square(x, right);
        field.add(right, a, right);
        field.multiply(right, x, right);
        field.add(right, b, right);
        field.reduce(left);
        field.reduce(right);
        return Arrays.equals(left, right);
    }

    private int coordinateBytes() {
        return Integer.BYTES * prime.length;
    }

    private long[] limbs(ECFieldElement element) {
        return field.fromWords(Nat.fromBigInteger(element.getFieldSize(), element.toBigInteger()));
    }
}
