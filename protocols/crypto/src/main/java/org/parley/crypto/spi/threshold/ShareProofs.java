package org.parley.crypto.spi.threshold;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Group;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;

/**
 * Chaum and Pedersen's proof, batched. A sender with verification key V = x·G claims Dⱼ = x·Bⱼ for every j. With weights
 * wⱼ hashed from the claim, it shows that ΣwⱼDⱼ = x·ΣwⱼBⱼ: it commits to r·G and r·ΣwⱼBⱼ and answers the challenge e
 * with z = r + e·x. That is computed over the integers, so the group's order need not be known.
 * Multiples of G and the Bⱼ are taken in the key's base group and then lifted.
 */
public final class ShareProofs<E> {
    private static final int SECURITY_BITS = 128;

    /** For fewer shares, one sum over all senders is quicker than two for each. */
    private static final int FEWEST_TO_FOLD = 64;

    /** How much longer r is than x, in order to hide e·x. */
    public static final int MASK_BITS = 2 * SECURITY_BITS;

    /** One sender's decryption shares with their proof. {@code digest} binds sender, key, bases and shares. */
    record Claim<E>(Digest digest, E verificationKey, List<E> shares, Proof<E> proof) {}

    record Proof<E>(E onGenerator, E onBases, BigInteger response) {}

    /** The hash of a claim, from which its weights and challenge are drawn. */
    static final class Digest {
        private final byte[] bytes;

        Digest(Hash claim) {
            bytes = claim.finish();
        }

        BigInteger weight(int index) {
            return truncate(new Hash("share-weight").add(bytes).add(index));
        }

        <E> BigInteger challenge(Group<E> group, E onGenerator, E onBases) {
            return truncate(new Hash("share-challenge")
                    .add(bytes)
                    .add(group.encode(onGenerator))
                    .add(group.encode(onBases)));
        }

        private static BigInteger truncate(Hash hash) {
            return new BigInteger(1, Arrays.copyOf(hash.finish(), SECURITY_BITS / Byte.SIZE));
        }
    }

    private final ThresholdKey<E> key;
    private final Group<E> group;

    ShareProofs(ThresholdKey<E> key) {
        this.key = key;
        this.group = key.group();
    }

    int responseBytes() {
        return (key.secretBits() + MASK_BITS) / Byte.SIZE + 1;
    }

    Proof<E> prove(Digest digest, List<E> bases, BigInteger secret) {
        BigInteger mask = Randomness.bits(key.secretBits() + MASK_BITS);

        E onGenerator = key.timesGenerator(List.of(mask)).get(0);
        Group<E> below = key.baseGroup();
        E folded = weighted(below, Lists.tabulate(bases.size(), digest::weight), bases);
        E onBases = key.lift(below.multiply(List.of(folded), mask)).get(0);
        BigInteger challenge = digest.challenge(group, onGenerator, onBases);
        return new Proof<>(onGenerator, onBases, mask.add(challenge.multiply(secret)));
    }

    /** Checks a random combination of every claim's two equations, z·G = T + e·V and z·ΣwⱼBⱼ = U + e·ΣwⱼDⱼ. */
    boolean allHold(List<Claim<E>> claims, List<E> bases) {
        return bases.size() < FEWEST_TO_FOLD
                ? allHoldTogether(claims, bases, Digest::weight)
                : claims.stream().allMatch(claim -> holdsFolded(claim, bases));
    }

    /** The two long sums are formed first, while their weights are still short. */
    private boolean holdsFolded(Claim<E> claim, List<E> bases) {
        List<BigInteger> weights = Lists.tabulate(bases.size(), claim.digest()::weight);
        return allHoldTogether(
                List.of(new Claim<>(
                        claim.digest(),
                        claim.verificationKey(),
                        List.of(weighted(group, weights, claim.shares())),
                        claim.proof())),
                List.of(weighted(key.baseGroup(), weights, bases)),
                (digest, index) -> ONE);
    }

    private static <E> E weighted(Group<E> in, List<BigInteger> weights, List<E> elements) {
        return in.combine(List.of(Lists.tabulate(elements.size(), j -> new Term<>(weights.get(j), elements.get(j)))))
                .get(0);
    }

    private boolean allHoldTogether(
            List<Claim<E>> claims, List<E> bases, BiFunction<Digest, Integer, BigInteger> weights) {
        BigInteger onGenerator = ZERO;
        List<BigInteger> onBases = new ArrayList<>(Collections.nCopies(bases.size(), ZERO));
        List<Term<E>> right = new ArrayList<>();
        for (Claim<E> claim : claims) {
            Proof<E> proof = claim.proof();
            BigInteger challenge = claim.digest().challenge(group, proof.onGenerator(), proof.onBases());
            BigInteger first = Randomness.bits(SECURITY_BITS).multiply(key.cofactor());
            BigInteger second = Randomness.bits(SECURITY_BITS).multiply(key.cofactor());
            onGenerator = onGenerator.add(first.multiply(proof.response()));
            right.add(new Term<>(first, proof.onGenerator()));
            right.add(new Term<>(first.multiply(challenge), claim.verificationKey()));
            right.add(new Term<>(second, proof.onBases()));
            for (int j = 0; j < bases.size(); j++) {
                BigInteger weight = second.multiply(weights.apply(claim.digest(), j));
                onBases.set(j, onBases.get(j).add(weight.multiply(proof.response())));
                right.add(new Term<>(weight.multiply(challenge), claim.shares().get(j)));
            }
        }
        List<Term<E>> left = Lists.tabulate(bases.size(), j -> new Term<>(onBases.get(j), bases.get(j)));
        left.add(new Term<>(onGenerator, key.generator()));
        return key.lift(key.baseGroup().combine(List.of(left))).equals(group.combine(List.of(right)));
    }
}
