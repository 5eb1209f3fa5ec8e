package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Codec;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;

/**
 * One party's commitments, with a Schnorr proof that it can open a random combination of them, and thus all. Without
 * it, whoever posts last could subtract the others' commitments from its own, and choose the sum.
 */
record Commitments(List<Point> points, Point nonce, Opening response) {
    /** {@code context} names the run, the step and the sender, so that nobody can copy the proof. */
    static Commitments to(List<Opening> openings, Seed context) {
        List<Point> points = Pedersen.commit(openings);
        Seed statement = statement(points, context);
        Opening mask = Opening.random(Seed.random(), 1).get(0);
        Point nonce = Pedersen.commit(mask);
        Opening combined = Opening.combine(Pedersen.weigh(Pedersen.weights(statement, points.size()), openings));
        return new Commitments(points, nonce, mask.plus(challenge(statement, nonce), combined));
    }

    static Codec<Commitments> codec(int count) {
        Codec<List<Point>> points = Pedersen.POINT.times(count);
        return Codec.of(
                (it, out) -> {
                    points.write(it.points, out);
                    Pedersen.POINT.write(it.nonce, out);
                    Opening.CODEC.write(it.response, out);
                },
                in -> new Commitments(points.read(in), Pedersen.POINT.read(in), Opening.CODEC.read(in)));
    }

    /** The points of each sender, once all the others' proofs have been checked. */
    static List<List<Point>> verified(Broadcast.Round round, List<Integer> senders, List<Commitments> posted) {
        return round.party().parallel(senders.size(), i -> {
            int sender = senders.get(i);
            if (sender != round.party().index() && !posted.get(i).isProven(round.context(sender))) {
                throw new ProtocolFault(sender, "posted commitments without proving that it can open them.");
            }
            return posted.get(i).points;
        });
    }

    /** The element-wise sums of all parties' points. */
    static List<Point> sums(List<List<Point>> byParty) {
        return Pedersen.CURVE.sum(
                Lists.tabulate(byParty.get(0).size(), i -> Lists.map(byParty, points -> points.get(i))));
    }

    private boolean isProven(Seed context) {
        Seed statement = statement(points, context);
        Point combined = Pedersen.combine(Pedersen.weigh(Pedersen.weights(statement, points.size()), points));
        return Pedersen.combine(List.of(Term.of(nonce), new Term<>(challenge(statement, nonce), combined)))
                .equals(Pedersen.commit(response));
    }

    private static Seed statement(List<Point> points, Seed context) {
        return Seed.of(new Hash("orlandi/commitments")
                .add(context.bytes())
                .add(Pedersen.POINT.times(points.size()).encode(points)));
    }

    private static BigInteger challenge(Seed statement, Point nonce) {
        return Seed.of(new Hash("orlandi/challenge").add(statement.bytes()).add(Pedersen.POINT.encode(nonce)))
                .below(Pedersen.P);
    }
}
