package org.parley.garbled.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import org.parley.api.Codec;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Point;
import org.parley.garbled.spi.Labels;
import org.parley.garbled.spi.PeerLink;

/**
 * 128 oblivious transfers of random keys on secp256k1, after Bellare and Micali.
 *
 * <p>Nobody knows the logarithm of C. The chooser sends P₀ and knows the logarithm of either P₀ or P₁ = C − P₀. The
 * other side sends r·G, and its two keys are hashes of r·P₀ and r·P₁. P₀ is uniform whatever the choice.
 */
public final class BaseTransfers {
    static final int COUNT = 128;
    private static final Curve CURVE = Curve.SECP256K1;
    private static final Codec<Point> POINT =
            Codec.bytes(CURVE.elementBytes()).map(BaseTransfers::finite, CURVE::encode);

    private BaseTransfers() {}

    /** The key that each bit of {@code choices} selects. */
    public static Labels choose(PeerLink link, Seed shared, Seed secret, Labels choices) {
        List<BigInteger> logarithms = secret.below(CURVE.order(), COUNT);
        List<Point> known = CURVE.generator().multiply(logarithms);
        List<Point> others = complements(anchor(shared), known);
        link.send(
                "base",
                POINT.times(COUNT).encode(Lists.tabulate(COUNT, i -> (bit(choices, i) == 0 ? known : others).get(i))));
        return keys(shared, new FixedBase(CURVE, link.receive("base", POINT)).multiply(logarithms));
    }

    /** The keys for choice 0, and those for choice 1. */
    public static List<Labels> offer(PeerLink link, Seed shared, Seed secret) {
        BigInteger r = secret.below(CURVE.order());
        link.send("base", POINT.encode(CURVE.generator().multiply(List.of(r)).get(0)));
        List<Point> first = CURVE.multiply(link.receive("base", POINT.times(COUNT)), r);
        List<Point> second =
                complements(CURVE.multiply(List.of(anchor(shared)), r).get(0), first);
        return List.of(keys(shared, first), keys(shared, second));
    }

    static long bit(Labels block, int index) {
        return (block.halves[index / Long.SIZE] >>> (index % Long.SIZE)) & 1;
    }

    private static Point anchor(Seed shared) {
        return CURVE.embed(shared.derive("ot/anchor", 0).expand(CURVE.blockBytes()));
    }

    private static List<Point> complements(Point sum, List<Point> points) {
        return CURVE.add(Collections.nCopies(points.size(), sum), Lists.map(points, CURVE::negate));
    }

    private static Labels keys(Seed shared, List<Point> points) {
        ByteBuffer keys = ByteBuffer.allocate(COUNT * Labels.BYTES);
        for (int i = 0; i < COUNT; i++) {
            keys.put(
                    new Hash("ot/key")
                            .add(shared.bytes())
                            .add(i)
                            .add(CURVE.encode(points.get(i)))
                            .finish(),
                    0,
                    Labels.BYTES);
        }
        return Labels.of(keys.array());
    }

    private static Point finite(byte[] encoded) {
        Point point = CURVE.decode(encoded);
        if (point.isInfinity()) {
            throw new IllegalArgumentException("a point is at infinity");
        }
        return point;
    }
}
