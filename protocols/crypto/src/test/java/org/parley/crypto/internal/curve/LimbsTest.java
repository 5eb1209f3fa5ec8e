package org.parley.crypto.internal.curve;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.bouncycastle.math.raw.Nat;
import org.junit.jupiter.api.Test;

/** Random operands almost never reach the last carries, so operands and results are also chosen at the edges. */
class LimbsTest {
    private static final BigInteger P = Point.number(Curve.SECP256K1.prime);

    private final Random random = new Random(1);

    private static List<BigInteger> edges() {
        Set<BigInteger> edges = new TreeSet<>(Set.of(ZERO));
        for (int bit :
                new int[] {0, 10, 31, 32, 33, 51, 52, 64, 96, 104, 128, 156, 160, 192, 207, 208, 209, 224, 255, 256}) {
            for (int step = -1; step <= 1; step++) {
                BigInteger near = ONE.shiftLeft(bit).add(BigInteger.valueOf(step));
                edges.add(near.mod(P));
                edges.add(near.negate().mod(P));
            }
        }
        return List.copyOf(edges);
    }

    /** Long runs of ones and zeros. */
    private BigInteger runs() {
        BigInteger number = ZERO;
        for (int i = random.nextInt(8); i >= 0; i--) {
            number = number.xor(ONE.shiftLeft(random.nextInt(257)).subtract(ONE));
        }
        return number.mod(P);
    }

    private static Limbs limbs(BigInteger number) {
        Limbs limbs = new Limbs();
        limbs.load(Nat.fromBigInteger(256, number));
        return limbs;
    }

    private static void assertIs(Limbs limbs, BigInteger expected) {
        assertThat(Point.number(limbs.words())).isEqualTo(expected.mod(P));
    }

    private static void check(BigInteger a, BigInteger b) {
        Limbs result = new Limbs();
        result.setSum(limbs(a), limbs(b));
        assertIs(result, a.add(b));
        result.setDifference(limbs(a), limbs(b));
        assertIs(result, a.subtract(b));
        result.setProduct(limbs(a), limbs(b));
        assertIs(result, a.multiply(b));
        result.setSquare(limbs(a));
        assertIs(result, a.pow(2));

        // The widest operands allowed, of either sign: 4·(a − b) and 8·a.
        Limbs difference = new Limbs();
        difference.setDifference(limbs(a), limbs(b));
        Limbs multiple = limbs(a);
        multiple.setSum(multiple, multiple);
        for (int i = 0; i < 2; i++) {
            difference.setSum(difference, difference);
            multiple.setSum(multiple, multiple);
        }
        result.setProduct(difference, multiple);
        result.setSquare(result);
        assertIs(result, a.subtract(b).multiply(a).shiftLeft(5).pow(2));
        difference.setSquare(difference);
        assertIs(difference, a.subtract(b).shiftLeft(2).pow(2));
        multiple.setSquare(multiple);
        assertIs(multiple, a.shiftLeft(3).pow(2));
    }

    @Test
    void multipliesEdgesByEdges() {
        List<BigInteger> edges = edges();
        edges.forEach(a -> edges.forEach(b -> check(a, b)));
    }

    @Test
    void reachesEveryEdgeAsAResult() {
        for (BigInteger result : edges()) {
            for (int i = 0; i < 20; i++) {
                BigInteger a = new BigInteger(255, random).add(ONE);
                check(a, result.multiply(a.modInverse(P)).mod(P));
            }
            check(result.modPow(P.add(ONE).shiftRight(2), P), ONE);
        }
    }

    @Test
    void multipliesRandomNumbersAndLongRuns() {
        for (int i = 0; i < 10_000; i++) {
            check(new BigInteger(300, random).mod(P), new BigInteger(300, random).mod(P));
            check(runs(), runs());
        }
    }
}
