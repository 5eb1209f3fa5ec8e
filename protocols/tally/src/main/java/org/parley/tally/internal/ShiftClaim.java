package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.internal.Sigma.Combination;
import org.parley.tally.internal.Sigma.Equation;
import org.parley.tally.internal.Sigma.Summand;

/**
 * What an answer or a withdrawal proves: that for the one-hot bits b in its commitments and the options' maps M,
 *
 * <pre>A' = Σ b·M(A) + t·G        B' = Σ b·M(B) + t·PK + x·A'</pre>
 *
 * The rungs are proven all at once, under weights e that hash the whole statement.
 */
final class ShiftClaim {
    private final List<int[]> maps;
    private final Point key;
    private final Optional<Point> layer;
    private final List<List<Point>> commitments;
    private final Rungs before;
    private final Rungs after;
    private final byte[] statement;
    private final List<List<BigInteger>> weights;

    /** {@code key} is PK before the step, and {@code layer} the X that it adds. */
    ShiftClaim(
            byte[] position,
            ScoreLadder from,
            ScoreLadder to,
            Point key,
            Optional<Point> layer,
            List<List<Point>> commitments,
            Rungs before,
            Rungs after) {
        this.maps = from.mapsTo(to);
        this.key = key;
        this.layer = layer;
        this.commitments = commitments;
        this.before = before;
        this.after = after;
        this.statement = new Hash(to.standing() > from.standing() ? "tally-answer" : "tally-withdrawal")
                .add(position)
                .add(CURVE.encode(key))
                .add(CURVE.encode(layer.orElse(Point.INFINITY)))
                .add(Points.encodeRows(commitments))
                .add(before.digest())
                .add(after.digest())
                .finish();
        this.weights = Points.rows(
                Seed.of(new Hash("tally-weights").add(statement))
                        .bits(Sigma.WEIGHT_BITS, commitments.size() * to.rungs()),
                to.rungs());
    }

    static long proofBytes(int slots, int options, boolean addsLayer) {
        int layer = addsLayer ? 1 : 0;
        return Sigma.bytes(2L * slots * options + layer + 2, 3L * slots * options + 1 + layer);
    }

    /** Each new rung's e, slot by slot. */
    List<List<BigInteger>> weights() {
        return weights;
    }

    /** The secrets are each commitment's b, r and u = (1 − b)·r, then Σ e·t, then x. */
    Sigma relation() {
        int options = maps.size();
        int t = 3 * commitments.size() * options;
        int x = t + 1;
        List<Equation> bits = new ArrayList<>();
        List<Summand> ofA = new ArrayList<>(List.of(new Summand(t, Points.G)));
        List<Summand> ofB = new ArrayList<>(List.of(new Summand(t, key)));
        for (int slot = 0; slot < commitments.size(); slot++) {
            for (int option = 0; option < options; option++) {
                int b = 3 * (slot * options + option);
                Point c = commitments.get(slot).get(option);
                bits.add(new Equation(c, new Summand(b, Points.G), new Summand(b + 1, Sigma.H.point())));
                bits.add(new Equation(c, new Summand(b, c), new Summand(b + 2, Sigma.H.point())));
                ofA.add(new Summand(b, mapped(before.a(), slot, maps.get(option))));
                ofB.add(new Summand(b, mapped(before.b(), slot, maps.get(option))));
            }
        }
        Sigma sigma = new Sigma(statement, layer.isPresent() ? x + 1 : x).and(bits);
        if (layer.isPresent()) {
            sigma.and(new Equation(layer.get(), new Summand(x, Points.G)));
            ofB.add(new Summand(x, weighed(after.a())));
        }
        return sigma.and(new Equation(weighed(after.a()), ofA)).and(new Equation(weighed(after.b()), ofB));
    }

    /** From each option's b and r, and each new rung's t, slot after slot. */
    List<BigInteger> witness(
            List<BigInteger> bits, List<BigInteger> blinds, List<BigInteger> randomness, Optional<BigInteger> secret) {
        List<BigInteger> witness = new ArrayList<>();
        for (int i = 0; i < bits.size(); i++) {
            witness.addAll(List.of(
                    bits.get(i),
                    blinds.get(i),
                    BigInteger.ONE.subtract(bits.get(i)).multiply(blinds.get(i))));
        }
        int rungs = weights.get(0).size();
        BigInteger total = BigInteger.ZERO;
        for (int i = 0; i < randomness.size(); i++) {
            total = total.add(weights.get(i / rungs).get(i % rungs).multiply(randomness.get(i)));
        }
        witness.add(total);
        secret.ifPresent(witness::add);
        return witness;
    }

    /** Σ e·M(row) over one slot's rungs. */
    private Combination mapped(List<List<Point>> half, int slot, int[] map) {
        return (sum, factor) -> sum.add(half.get(slot), map, weights.get(slot), factor);
    }

    /** Σ e·point over all rungs of all slots. */
    private Combination weighed(List<List<Point>> half) {
        int[] identity = IntStream.range(0, weights.get(0).size()).toArray();
        return (sum, factor) -> {
            for (int slot = 0; slot < half.size(); slot++) {
                sum.add(half.get(slot), identity, weights.get(slot), factor);
            }
        };
    }
}
