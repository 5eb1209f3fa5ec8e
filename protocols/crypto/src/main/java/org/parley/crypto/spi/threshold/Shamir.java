package org.parley.crypto.spi.threshold;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;

/** Shamir's secret sharing. Party i holds f(i), where f(0) is the secret. */
public final class Shamir {
    private Shamir() {}

    /** f(1) … f(parties) for a random f of degree threshold − 1. */
    public static List<BigInteger> split(BigInteger secret, BigInteger modulus, int parties, int threshold) {
        List<BigInteger> coefficients = Lists.tabulate(threshold - 1, i -> Randomness.nonZeroBelow(modulus));
        return Lists.tabulate(parties, i -> {
            BigInteger x = BigInteger.valueOf(i + 1L);
            BigInteger value = ZERO;
            for (BigInteger coefficient : coefficients) {
                value = value.add(coefficient).multiply(x).mod(modulus);
            }
            return value.add(secret).mod(modulus);
        });
    }

    /** For each party i, the Lagrange coefficient Π j / (j − i) over the others, as {@code fraction} represents it. */
    public static List<BigInteger> lagrange(
            List<Integer> parties, BiFunction<BigInteger, BigInteger, BigInteger> fraction) {
        BigInteger all = parties.stream().map(BigInteger::valueOf).reduce(ONE, BigInteger::multiply);
        return Lists.map(parties, i -> {
            BigInteger denominator = ONE;
            for (int j : parties) {
                denominator = j == i ? denominator : denominator.multiply(BigInteger.valueOf((long) j - i));
            }
            return fraction.apply(all.divide(BigInteger.valueOf(i)), denominator);
        });
    }
}
