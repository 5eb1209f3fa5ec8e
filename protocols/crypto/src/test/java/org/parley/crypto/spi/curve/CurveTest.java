package org.parley.crypto.spi.curve;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.raw.Nat;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;

/** Compares the batched arithmetic with Bouncy Castle's own, one point at a time. */
class CurveTest {
    private final Random random = new Random(1);

    static List<Curve> curves() {
        return List.of(Curve.SECP256K1, Curve.P384);
    }

    private BigInteger scalar(Curve curve) {
        BigInteger order = curve.order();
        return switch (random.nextInt(8)) {
            case 0 -> BigInteger.valueOf(random.nextInt(5) - 2);
            case 1 -> order.add(BigInteger.valueOf(random.nextInt(5) - 2));
            case 2 -> new BigInteger(random.nextInt(700), random).negate();
            case 3 ->
                ONE.shiftLeft(List.of(127, 128, 129, 255, 256, 384).get(random.nextInt(6)))
                        .subtract(ONE);
            default -> new BigInteger(order.bitLength(), random);
        };
    }

    /** With infinity, a repeat and an inverse, which affine formulas must treat apart. */
    private List<Point> points(Curve curve) {
        Point g = curve.generator().point();
        List<Point> points =
                new ArrayList<>(List.of(Point.INFINITY, g, curve.decode(curve.encode(g)), curve.negate(g)));
        for (int i = 0; i < 4; i++) {
            points.add(plain(curve, List.of(new Term<>(new BigInteger(200, random), g))));
        }
        return points;
    }

    private static Point plain(Curve curve, List<Term<Point>> sum) {
        ECPoint total = curve.toReference(Point.INFINITY);
        for (Term<Point> term : sum) {
            total = total.add(
                    curve.toReference(term.value()).multiply(term.weight().mod(curve.order())));
        }
        return curve.fromReference(total);
    }

    @ParameterizedTest
    @MethodSource("curves")
    void addsEveryKindOfPair(Curve curve) {
        List<Point> points = points(curve);
        for (Point left : points) {
            assertThat(curve.add(Collections.nCopies(points.size(), left), points))
                    .isEqualTo(Lists.map(points, right -> plain(curve, List.of(Term.of(left), Term.of(right)))));
        }
        assertThat(curve.sum(List.of(List.of(), points)))
                .containsExactly(Point.INFINITY, plain(curve, Lists.map(points, Term::of)));
    }

    @ParameterizedTest
    @MethodSource("curves")
    void combinesBatchesOfEveryShape(Curve curve) {
        List<Point> points = points(curve);
        for (int[] shape : new int[][] {{0, 1}, {1, 1}, {3, 40}, {12, 4}, {300, 2}}) {
            List<List<Term<Point>>> sums = Lists.tabulate(
                    shape[0],
                    i -> Lists.tabulate(
                            random.nextInt(shape[1] + 1),
                            j -> new Term<>(scalar(curve), points.get(random.nextInt(points.size())))));
            assertThat(curve.combine(sums)).isEqualTo(Lists.map(sums, sum -> plain(curve, sum)));
        }
    }

    @ParameterizedTest
    @MethodSource("curves")
    void multipliesManyPointsByOneScalar(Curve curve) {
        List<Point> points = points(curve);
        for (int round = 0; round < 60; round++) {
            BigInteger scalar = round < 20 ? BigInteger.valueOf(round - 3) : scalar(curve);
            List<Point> products = Lists.map(points, point -> plain(curve, List.of(new Term<>(scalar, point))));
            int count = round == 30 ? 700 : SharedScalar.FEWEST_POINTS;
            assertThat(curve.multiply(Lists.tabulate(count, i -> points.get(i % points.size())), scalar))
                    .isEqualTo(Lists.tabulate(count, i -> products.get(i % points.size())));
        }
        BigInteger scalar = new BigInteger(250, random);
        assertThat(SharedScalar.multiply(curve, points, scalar))
                .isEqualTo(Lists.map(points, point -> plain(curve, List.of(new Term<>(scalar, point)))));
    }

    @ParameterizedTest
    @MethodSource("curves")
    void combinesOneLongSum(Curve curve) {
        List<Point> points = points(curve);
        for (int count : new int[] {Pippenger.FEWEST_TERMS, 150, 700}) {
            List<Term<Point>> sum =
                    Lists.tabulate(count, i -> new Term<>(scalar(curve), points.get(random.nextInt(points.size()))));
            assertThat(curve.combine(List.of(sum))).containsExactly(plain(curve, sum));
        }
        assertThat(curve.combine(List.of(Collections.nCopies(100, new Term<>(ZERO, points.get(1))))))
                .containsExactly(Point.INFINITY);
    }

    @Test
    void combinesMoreTermsThanItHoldsAtOnce() {
        Curve curve = Curve.SECP256K1;
        Point g = curve.generator().point();
        List<Term<Point>> sum = Lists.tabulate(34_000, i -> new Term<>(scalar(curve), g));
        BigInteger total = sum.stream().map(Term::weight).reduce(ZERO, BigInteger::add);
        Point expected = plain(curve, List.of(new Term<>(total, g)));
        assertThat(curve.combine(List.of(sum))).containsExactly(expected);
        assertThat(curve.combine(List.of(sum, List.of()))).containsExactly(expected, Point.INFINITY);
    }

    @ParameterizedTest
    @MethodSource("curves")
    void aFixedBaseStaysRightAsItsTableWidens(Curve curve) {
        Point base = points(curve).get(5);
        FixedBase table = new FixedBase(curve, base);
        for (int count : new int[] {0, 1, 20, 200, 6000}) {
            List<BigInteger> scalars = Lists.tabulate(count, i -> scalar(curve));
            List<Point> products = table.multiply(scalars);
            for (int i = 0; i < count; i += 1 + count / 50) {
                assertThat(products.get(i)).isEqualTo(plain(curve, List.of(new Term<>(scalars.get(i), base))));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("curves")
    void decodesWhatItEncodedAndNothingOffTheCurve(Curve curve) {
        for (Point point : points(curve)) {
            byte[] encoded = curve.encode(point);
            assertThat(curve.decode(encoded)).isEqualTo(point);
            encoded[7] ^= 1;
            assertThatThrownBy(() -> curve.decode(encoded)).hasMessageContaining("not on the curve");
        }
        assertThatThrownBy(() -> curve.decode(new byte[3])).hasMessageContaining("not 3");
    }

    @ParameterizedTest
    @MethodSource("curves")
    void refusesACoordinateThatIsNotReduced(Curve curve) {
        byte[] block = new byte[curve.blockBytes()];
        Point small = curve.embed(block);
        while (curve.number(small.x).bitLength() > Byte.SIZE) {
            block[block.length - 1]++;
            small = curve.embed(block);
        }
        byte[] encoded = curve.encode(small);
        byte[] x = BigIntegers.asUnsignedByteArray(
                curve.number(small.x).add(Nat.toBigInteger(curve.prime.length, curve.prime)));
        System.arraycopy(x, 0, encoded, 0, x.length);
        assertThatThrownBy(() -> curve.decode(encoded)).hasMessageContaining("not on the curve");
    }
}
