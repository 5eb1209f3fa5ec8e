package org.parley.crypto.spi.curve;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.bouncycastle.math.ec.custom.sec.SecP256K1Field;
import org.bouncycastle.math.raw.Nat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the fields with BigInteger and Bouncy Castle, on the values at which carries go wrong. */
class FieldTest {
    private final Random random = new Random(1);

    static List<Curve> curves() {
        return CurveTest.curves();
    }

    private static BigInteger prime(Curve curve) {
        return Nat.toBigInteger(curve.prime.length, curve.prime);
    }

    private static long[] element(Curve curve, BigInteger number) {
        return curve.field.fromWords(Nat.fromBigInteger(prime(curve).bitLength(), number));
    }

    private static void assertIs(Curve curve, long[] actual, BigInteger expected) {
        long[] reduced = actual.clone();
        curve.field.reduce(reduced);
        assertThat(reduced).isEqualTo(element(curve, expected.mod(prime(curve))));
        assertThat(curve.number(reduced)).isEqualTo(expected.mod(prime(curve)));
    }

    /** Long runs of ones and zeros. */
    private BigInteger runs(Curve curve) {
        BigInteger number = ZERO;
        for (int i = random.nextInt(8); i >= 0; i--) {
            number = number.xor(
                    ONE.shiftLeft(random.nextInt(prime(curve).bitLength() + 1)).subtract(ONE));
        }
        return number.mod(prime(curve));
    }

    @ParameterizedTest
    @MethodSource("curves")
    void computesOnEveryPairOfEdgeValues(Curve curve) {
        List<BigInteger> edges = new ArrayList<>();
        for (int bit : new int[] {0, 32, 52, 64, 104, 128, 156, 208, 255, 256, 383}) {
            for (int offset = -1; offset <= 1; offset++) {
                BigInteger edge = ONE.shiftLeft(bit).add(BigInteger.valueOf(offset));
                edges.add(edge.mod(prime(curve)));
                edges.add(edge.negate().mod(prime(curve)));
            }
        }
        long[] result = new long[curve.field.limbs()];
        for (BigInteger a : edges) {
            curve.field.square(element(curve, a), result);
            assertIs(curve, result, a.multiply(a));
            for (BigInteger b : edges) {
                curve.field.add(element(curve, a), element(curve, b), result);
                assertIs(curve, result, a.add(b));
                curve.field.subtract(element(curve, a), element(curve, b), result);
                assertIs(curve, result, a.subtract(b));
                curve.field.multiply(element(curve, a), element(curve, b), result);
                assertIs(curve, result, a.multiply(b));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("curves")
    void multipliesUnreducedSumsInPlace(Curve curve) {
        for (int round = 0; round < 5000; round++) {
            long[][] sums = new long[2][curve.field.limbs()];
            BigInteger[] plain = {ZERO, ZERO};
            for (int i = 0; i < 14; i++) {
                BigInteger a = round < 4 ? prime(curve).subtract(ONE) : runs(curve);
                BigInteger b = round < 4 || random.nextBoolean() ? ONE : runs(curve);
                long[] product = element(curve, a);
                curve.field.multiply(product, element(curve, b), product);
                if (round < 4 ? (round >> (i % 2)) % 2 == 0 : random.nextBoolean()) {
                    curve.field.add(sums[i % 2], product, sums[i % 2]);
                    plain[i % 2] = plain[i % 2].add(a.multiply(b));
                } else {
                    curve.field.subtract(sums[i % 2], product, sums[i % 2]);
                    plain[i % 2] = plain[i % 2].subtract(a.multiply(b));
                }
            }
            assertIs(curve, sums[0], plain[0]);
            curve.field.multiply(sums[0], sums[1], sums[0]);
            assertIs(curve, sums[0], plain[0].multiply(plain[1]));
            curve.field.square(sums[1], sums[1]);
            assertIs(curve, sums[1], plain[1].pow(2));
        }
    }

    @Test
    void agreesWithBouncyCastleAlongAChainOfProducts() {
        Field field = Curve.SECP256K1.field;
        int[] expected = Nat.fromBigInteger(256, new BigInteger(255, random));
        long[] actual = field.fromWords(expected);
        for (int i = 0; i < 100_000; i++) {
            int[] factor = Nat.fromBigInteger(256, new BigInteger(255, random));
            SecP256K1Field.multiply(expected, factor, expected);
            SecP256K1Field.square(expected, expected);
            field.multiply(actual, field.fromWords(factor), actual);
            field.square(actual, actual);
        }
        field.reduce(actual);
        assertThat(field.toWords(actual)).isEqualTo(expected);
    }
}
