package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;

/** Rand, Open, Mul and LTMul, each on a whole vector. */
public final class Commands {
    final Party party;
    final Broadcast broadcast;

    public Commands(Party party) {
        this.party = party;
        this.broadcast = new Broadcast(party);
    }

    List<Integer> others() {
        List<Integer> others = new ArrayList<>(party.setup().everyone());
        others.remove(party.index() - 1);
        return others;
    }

    /** Posts this party's part of Rand. Calling the supplier, once, waits for the others' parts. */
    Supplier<List<CommittedShare>> random(String step, int count) {
        Broadcast.Round round = broadcast.round(step);
        Seed seed = round.post(Commitments.codec(count), Codecs.SEED, () -> {
            Seed fresh = Seed.random();
            return new Draft<>(Commitments.to(Opening.random(fresh, count), round.context(party.index())), fresh);
        });
        return () -> CommittedShare.zip(Opening.random(seed, count), sumOfCommitments(round, count));
    }

    List<Point> sumOfCommitments(Broadcast.Round round, int count) {
        return round.receive(
                Commitments.codec(count),
                Pedersen.POINT.times(count),
                posted -> Commitments.sums(
                        Commitments.verified(round, party.setup().everyone(), posted)));
    }

    /** The values, from 0 to p − 1. */
    List<BigInteger> open(String step, List<CommittedShare> shares) {
        Codec<List<Opening>> codec = Opening.CODEC.times(shares.size());
        Broadcast.Round round = broadcast.round(step);
        round.post(codec, () -> Lists.map(shares, CommittedShare::opening));
        return round.receive(codec, Pedersen.SCALAR.times(shares.size()), all -> reconstruct(step, shares, all));
    }

    Optional<List<BigInteger>> openTo(String step, List<Integer> receivers, List<CommittedShare> shares) {
        Codec<List<Opening>> codec = Opening.CODEC.times(shares.size());
        List<Opening> mine = Lists.map(shares, CommittedShare::opening);
        Broadcast.Round round = broadcast.round(step);
        for (int receiver : receivers) {
            if (receiver != party.index()) {
                round.send(receiver, codec, () -> mine);
            }
        }
        if (!receivers.contains(party.index())) {
            return Optional.empty();
        }
        return Optional.of(party.checkpoint(step, Pedersen.SCALAR.times(shares.size()), () -> {
            List<List<Opening>> all = new ArrayList<>(round.collect(others(), codec));
            all.add(mine);
            return reconstruct(step, shares, all);
        }));
    }

    private static List<BigInteger> reconstruct(String step, List<CommittedShare> shares, List<List<Opening>> byParty) {
        List<Opening> sums =
                Lists.tabulate(shares.size(), i -> Opening.combine(Lists.map(byParty, each -> Term.of(each.get(i)))));
        if (!Pedersen.open(Lists.map(shares, CommittedShare::commitment), sums)) {
            throw new ProtocolFault(
                    "The shares in step " + step + " do not fit their commitments. Someone has sent a wrong share.");
        }
        return Lists.map(sums, Opening::value);
    }

    /** With d = x − a and e = y − b open, x·y = c + d·b + e·a + d·e. */
    List<CommittedShare> multiply(String step, List<CommittedShare> x, List<CommittedShare> y, List<Triple> triples) {
        int count = x.size();
        List<CommittedShare> masked = new ArrayList<>(CommittedShare.subtract(x, Lists.map(triples, Triple::a)));
        masked.addAll(CommittedShare.subtract(y, Lists.map(triples, Triple::b)));
        List<BigInteger> opened = open(step, masked);
        List<BigInteger> d = opened.subList(0, count);
        List<BigInteger> e = opened.subList(count, 2 * count);
        List<CommittedShare> secretPart = combine(
                step + "/product",
                count,
                i -> List.of(
                        Term.of(triples.get(i).c()),
                        new Term<>(d.get(i), triples.get(i).b()),
                        new Term<>(e.get(i), triples.get(i).a())));
        return CommittedShare.add(
                secretPart,
                CommittedShare.constants(
                        party, Lists.tabulate(count, i -> d.get(i).multiply(e.get(i)))));
    }

    /**
     * LTMul: F(0)·G(0) for each pair of polynomials of degree d, from their products at 1 … 2d + 1. Up to d of a pair's
     * triples may be known to cheaters, since d values of a random polynomial say nothing about its value at 0.
     *
     * @param f the coefficients of each F, from the constant on
     */
    List<CommittedShare> multiplyLeakTolerant(
            String step, List<List<CommittedShare>> f, List<List<CommittedShare>> g, List<Triple> triples) {
        int points = 2 * f.get(0).size() - 1;
        List<CommittedShare> products =
                multiply(step, evaluate(step + "/f", f, points), evaluate(step + "/g", g, points), triples);
        // The Lagrange coefficient of point j at 0 is (−1)^(j − 1) · (2d + 1 choose j).
        List<BigInteger> lagrange = new ArrayList<>(List.of(BigInteger.valueOf(points)));
        for (int j = 2; j <= points; j++) {
            lagrange.add(lagrange.get(j - 2)
                    .multiply(BigInteger.valueOf(j - 1L - points))
                    .divide(BigInteger.valueOf(j)));
        }
        return combine(
                step + "/interpolate",
                f.size(),
                i -> Pedersen.weigh(lagrange, products.subList(i * points, (i + 1) * points)));
    }

    private List<CommittedShare> evaluate(String name, List<List<CommittedShare>> polynomials, int points) {
        return combine(name, polynomials.size() * points, i -> {
            List<CommittedShare> coefficients = polynomials.get(i / points);
            BigInteger at = BigInteger.valueOf(i % points + 1L);
            return Pedersen.weigh(Lists.tabulate(coefficients.size(), at::pow), coefficients);
        });
    }

    /** Linear combinations, as a checkpoint. */
    List<CommittedShare> combine(String name, int count, IntFunction<List<Term<CommittedShare>>> sum) {
        return party.checkpoint(
                name, CommittedShare.CODEC.times(count), () -> CommittedShare.combine(Lists.tabulate(count, sum)));
    }
}
