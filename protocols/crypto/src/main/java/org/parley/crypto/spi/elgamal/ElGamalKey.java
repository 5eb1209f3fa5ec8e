package org.parley.crypto.spi.elgamal;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.threshold.ThresholdKey;

/** The public key P = x·G. */
public final class ElGamalKey implements ThresholdKey<Point> {
    /** (A, B), which decrypts to B − x·A. */
    public record Pair(Point a, Point b) implements Ciphertext {}

    private record Opened(Curve curve, Point point) implements Plaintext {
        @Override
        public boolean isZero() {
            return point.isInfinity();
        }

        @Override
        public byte[] block() {
            return curve.extract(point);
        }

        @Override
        public String toString() {
            return "Plaintext[redacted]";
        }
    }

    private final Curve curve;
    private final FixedBase publicPoint;

    public ElGamalKey(Curve curve, Point publicPoint) {
        if (publicPoint.isInfinity()) {
            throw new IllegalArgumentException("The public key is the point at infinity, which hides nothing.");
        }
        this.curve = curve;
        this.publicPoint = new FixedBase(curve, publicPoint);
    }

    public Point publicPoint() {
        return publicPoint.point();
    }

    @Override
    public BigInteger modulus() {
        return curve.order();
    }

    @Override
    public List<Ciphertext> encrypt(List<BigInteger> numbers) {
        return encryptPoints(timesGenerator(numbers));
    }

    @Override
    public List<Ciphertext> encryptBlocks(List<byte[]> blocks) {
        return encryptPoints(Lists.map(blocks, curve::embed));
    }

    private List<Ciphertext> encryptPoints(List<Point> points) {
        return rerandomize(Lists.map(points, point -> new Pair(Point.INFINITY, point)));
    }

    @Override
    public List<Ciphertext> rerandomize(List<Ciphertext> ciphertexts) {
        List<BigInteger> masks = curve.randomScalars(ciphertexts.size());
        List<Point> a = curve.add(Lists.map(ciphertexts, this::base), timesGenerator(masks));
        List<Point> b = curve.add(Lists.map(ciphertexts, ElGamalKey::body), publicPoint.multiply(masks));
        return Lists.tabulate(a.size(), i -> new Pair(a.get(i), b.get(i)));
    }

    @Override
    public List<Ciphertext> combine(List<List<Term<Ciphertext>>> sums) {
        List<List<Term<Point>>> halves = Lists.mapTerms(sums, this::base);
        halves.addAll(Lists.mapTerms(sums, ElGamalKey::body));
        List<Point> points = curve.combine(halves);
        return Lists.tabulate(sums.size(), i -> new Pair(points.get(i), points.get(sums.size() + i)));
    }

    @Override
    public List<Plaintext> plaintexts(List<BigInteger> numbers) {
        return opened(timesGenerator(numbers));
    }

    @Override
    public List<Plaintext> combinePlaintexts(List<List<Term<Plaintext>>> sums) {
        return opened(curve.combine(Lists.mapTerms(sums, plaintext -> ((Opened) plaintext).point())));
    }

    @Override
    public byte[] encode(Ciphertext ciphertext) {
        return ByteBuffer.allocate(2 * curve.elementBytes())
                .put(curve.encode(base(ciphertext)))
                .put(curve.encode(body(ciphertext)))
                .array();
    }

    @Override
    public Ciphertext decode(byte[] encoded) {
        int half = encoded.length / 2;
        return new Pair(
                curve.decode(Arrays.copyOf(encoded, half)),
                curve.decode(Arrays.copyOfRange(encoded, half, encoded.length)));
    }

    @Override
    public Curve group() {
        return curve;
    }

    @Override
    public Curve baseGroup() {
        return curve;
    }

    @Override
    public List<Point> lift(List<Point> points) {
        return points;
    }

    @Override
    public Point generator() {
        return curve.generator().point();
    }

    @Override
    public List<Point> timesGenerator(List<BigInteger> scalars) {
        return curve.generator().multiply(scalars);
    }

    @Override
    public int secretBits() {
        return curve.order().bitLength();
    }

    @Override
    public BigInteger cofactor() {
        return ONE;
    }

    @Override
    public Point base(Ciphertext ciphertext) {
        return ((Pair) ciphertext).a();
    }

    @Override
    public BigInteger weight(BigInteger numerator, BigInteger denominator) {
        BigInteger order = curve.order();
        return numerator
                .multiply(BigIntegers.modOddInverseVar(order, denominator.mod(order)))
                .mod(order);
    }

    @Override
    public List<Plaintext> open(List<Ciphertext> ciphertexts, List<Point> interpolated) {
        return opened(curve.add(Lists.map(ciphertexts, ElGamalKey::body), Lists.map(interpolated, curve::negate)));
    }

    @Override
    public byte[] encoded() {
        return curve.encode(publicPoint());
    }

    private List<Plaintext> opened(List<Point> points) {
        return Lists.map(points, point -> new Opened(curve, point));
    }

    private static Point body(Ciphertext ciphertext) {
        return ((Pair) ciphertext).b();
    }
}
