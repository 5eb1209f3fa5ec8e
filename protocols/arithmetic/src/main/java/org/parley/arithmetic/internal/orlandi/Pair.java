package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.PaillierModulus;

/**
 * One party's randomness for the two triples of one TripleTest. All of it comes from a seed, so showing the seed shows
 * that the factors are below p and the masks below p³.
 */
record Pair(Seed seed) {
    /** Room for the sum of a thousand products and masks. Two slots fit under a 2048-bit modulus. */
    static final int SLOT_BITS = 3 * Pedersen.P.bitLength() + 12;

    private static final BigInteger MASK_BOUND = Pedersen.P.pow(3);

    List<BigInteger> a() {
        return seed.derive("a", 0).below(Pedersen.P, 2);
    }

    List<BigInteger> b() {
        return seed.derive("b", 0).below(Pedersen.P, 2);
    }

    /** What hides this party's b in its reply to {@code receiver}. */
    List<BigInteger> masks(int receiver) {
        return seed.derive("mask", receiver).below(MASK_BOUND, 2);
    }

    /** The encryptions of a, each in its slot. {@code encrypt} takes the plaintext and the exponent of the randomness. */
    List<BigInteger> encrypted(PaillierModulus key, BinaryOperator<BigInteger> encrypt) {
        List<BigInteger> a = a();
        List<BigInteger> exponents = seed.derive("noise", 0).bits(key.exponentBits(), 2);
        return Lists.tabulate(2, slot -> encrypt.apply(a.get(slot).shiftLeft(slot * SLOT_BITS), exponents.get(slot)));
    }

    /** The plaintext of this party's reply to {@code receiver}, whose factors are {@code a}. */
    BigInteger reply(int receiver, List<BigInteger> a) {
        List<BigInteger> b = b();
        return pack(Lists.tabulate(2, slot -> a.get(slot).multiply(b.get(slot))))
                .add(pack(masks(receiver)));
    }

    static BigInteger pack(List<BigInteger> slots) {
        return slots.get(0).add(slots.get(1).shiftLeft(SLOT_BITS));
    }

    static List<BigInteger> unpack(BigInteger packed) {
        BigInteger upper = packed.shiftRight(SLOT_BITS);
        return List.of(packed.subtract(upper.shiftLeft(SLOT_BITS)), upper);
    }
}
