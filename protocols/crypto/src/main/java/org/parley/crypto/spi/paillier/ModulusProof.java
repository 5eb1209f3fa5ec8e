package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.modular.Backends;

/**
 * Shows that N is coprime to φ(N), by the N-th roots of hashed numbers. Only then is r^N uniform among the encryptions
 * of 0; under another modulus, a reply would give its multiplier away however it was re-randomised.
 *
 * <p>If a prime t divides both, one number in t has a root. No t below 2^16 divides N, so eight roots leave 2^−128.
 */
public final class ModulusProof {
    public static final int ROOTS = 8;

    private static final BigInteger SMALL_PRIMES = productOfPrimesBelow(1 << 16);

    private ModulusProof() {}

    public static List<BigInteger> prove(PaillierPrimes key, byte[] context) {
        return Lists.map(challenges(key.publicKey().modulus(), context), key::root);
    }

    public static boolean holds(BigInteger n, List<BigInteger> roots, byte[] context) {
        List<BigInteger> challenges = challenges(n, context);
        BigInteger mustBeUnit =
                challenges.stream().reduce(SMALL_PRIMES, (a, b) -> a.multiply(b).mod(n));
        return mustBeUnit.gcd(n).equals(ONE)
                && Lists.map(roots, root -> Backends.best().pow(root, n, n)).equals(challenges);
    }

    private static List<BigInteger> challenges(BigInteger n, byte[] context) {
        return Seed.of(new Hash("paillier/modulus").add(context).add(n.toByteArray()))
                .below(n, ROOTS);
    }

    private static BigInteger productOfPrimesBelow(int bound) {
        return IntStream.range(2, bound)
                .filter(t -> IntStream.rangeClosed(2, (int) Math.sqrt(t)).noneMatch(d -> t % d == 0))
                .mapToObj(BigInteger::valueOf)
                .reduce(ONE, BigInteger::multiply);
    }
}
