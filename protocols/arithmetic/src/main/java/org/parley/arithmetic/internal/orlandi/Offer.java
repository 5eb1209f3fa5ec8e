package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.parley.api.Codec;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.ModulusProof;
import org.parley.crypto.spi.paillier.PaillierModulus;

/**
 * A party's first message in TripleGen.
 *
 * @param roots the proof that replies under this key can be re-randomised
 * @param encrypted the two α = Enc(a) of each pair
 * @param factors the commitments to all a, then to all b
 */
record Offer(PaillierModulus key, List<BigInteger> roots, List<List<BigInteger>> encrypted, Commitments factors) {
    static Codec<Offer> codec(int keyBits, int pairs) {
        Codec<PaillierModulus> key = Codecs.publicKey(keyBits);
        Codec<List<BigInteger>> roots = Codecs.unsigned(keyBits).times(ModulusProof.ROOTS);
        Function<PaillierModulus, Codec<List<List<BigInteger>>>> encrypted =
                under -> Codecs.ciphertext(under).times(2).times(pairs);
        Codec<Commitments> factors = Commitments.codec(4 * pairs);
        return Codec.of(
                (offer, out) -> {
                    key.write(offer.key, out);
                    roots.write(offer.roots, out);
                    encrypted.apply(offer.key).write(offer.encrypted, out);
                    factors.write(offer.factors, out);
                },
                in -> {
                    PaillierModulus under = key.read(in);
                    return new Offer(
                            under, roots.read(in), encrypted.apply(under).read(in), factors.read(in));
                });
    }

    /** The sender knows the factors of its modulus, so it could send numbers that are no units. */
    boolean hasSoundKey(Seed context) {
        BigInteger n = key.modulus();
        BigInteger product = encrypted.stream()
                .flatMap(List::stream)
                .reduce(ONE, (left, right) -> left.multiply(right).mod(n));
        return product.gcd(n).equals(ONE) && ModulusProof.holds(n, roots, context.bytes());
    }
}
