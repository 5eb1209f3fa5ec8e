package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Codec;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Point;

/**
 * Double-trapdoor Pedersen commitments, x·G + ρ₁·H₁ + ρ₂·H₂. H₁ and H₂ are hashed to the curve, so nobody holds the
 * trapdoors.
 */
final class Pedersen {
    static final Curve CURVE = Curve.SECP256K1;
    static final BigInteger P = CURVE.order();
    static final Codec<BigInteger> SCALAR = Codecs.below(P);
    static final Codec<Point> POINT = Codec.bytes(CURVE.elementBytes()).map(CURVE::decode, CURVE::encode);

    private static final int WEIGHT_BITS = 128;
    private static final FixedBase H1 = hashed(1);
    private static final FixedBase H2 = hashed(2);

    private Pedersen() {}

    static List<Point> commit(List<Opening> openings) {
        return CURVE.add(
                CURVE.generator().multiply(Lists.map(openings, Opening::value)),
                CURVE.add(
                        H1.multiply(Lists.map(openings, Opening::first)),
                        H2.multiply(Lists.map(openings, Opening::second))));
    }

    static Point commit(Opening opening) {
        return commit(List.of(opening)).get(0);
    }

    static Point combine(List<Term<Point>> terms) {
        return CURVE.combine(List.of(terms)).get(0);
    }

    /** Whether each opening fits its commitment, by one random combination of all. */
    static boolean open(List<Point> commitments, List<Opening> openings) {
        int count = commitments.size();
        Seed seed = Seed.of(new Hash("orlandi/open")
                .add(POINT.times(count).encode(commitments))
                .add(Opening.CODEC.times(count).encode(openings)));
        List<BigInteger> weights = weights(seed, count);
        return combine(weigh(weights, commitments)).equals(commit(Opening.combine(weigh(weights, openings))));
    }

    /** Weights for checking many equations as one. The seed must depend on all that is checked. */
    static List<BigInteger> weights(Seed seed, int count) {
        return seed.bits(WEIGHT_BITS, count);
    }

    static <T> List<Term<T>> weigh(List<BigInteger> weights, List<T> values) {
        return Lists.tabulate(values.size(), i -> new Term<>(weights.get(i), values.get(i)));
    }

    static BigInteger signed(BigInteger value) {
        return value.compareTo(P.shiftRight(1)) > 0 ? value.subtract(P) : value;
    }

    private static FixedBase hashed(int index) {
        byte[] block = Seed.of(new Hash("orlandi/generator").add(index)).expand(CURVE.blockBytes());
        return new FixedBase(CURVE, CURVE.embed(block));
    }
}
