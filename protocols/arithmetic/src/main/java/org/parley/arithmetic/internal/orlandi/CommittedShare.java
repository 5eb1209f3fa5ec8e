package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;

/** [x]: this party's share of an opening, and the commitment that all parties' shares together must open. */
record CommittedShare(Opening opening, Point commitment) {
    static final Codec<CommittedShare> CODEC = Codecs.both(
            Opening.CODEC, CommittedShare::opening, Pedersen.POINT, CommittedShare::commitment, CommittedShare::new);

    static List<CommittedShare> zip(List<Opening> openings, List<Point> commitments) {
        return Lists.tabulate(openings.size(), i -> new CommittedShare(openings.get(i), commitments.get(i)));
    }

    /** Public values, which party 1 holds. */
    static List<CommittedShare> constants(Party party, List<BigInteger> values) {
        List<Opening> plain = Lists.map(values, Opening::plain);
        return zip(
                party.index() == 1 ? plain : Collections.nCopies(values.size(), Opening.NONE),
                Pedersen.CURVE.generator().multiply(Lists.map(plain, Opening::value)));
    }

    static List<CommittedShare> combine(List<List<Term<CommittedShare>>> sums) {
        return zip(
                Lists.map(Lists.mapTerms(sums, CommittedShare::opening), Opening::combine),
                Pedersen.CURVE.combine(Lists.mapTerms(sums, CommittedShare::commitment)));
    }

    static List<CommittedShare> add(List<CommittedShare> left, List<CommittedShare> right) {
        ArgumentChecks.sameSize(left.size(), right.size());
        return zip(
                Lists.tabulate(left.size(), i -> left.get(i).opening.plus(ONE, right.get(i).opening)),
                Pedersen.CURVE.add(
                        Lists.map(left, CommittedShare::commitment), Lists.map(right, CommittedShare::commitment)));
    }

    static List<CommittedShare> subtract(List<CommittedShare> left, List<CommittedShare> right) {
        return add(
                left,
                Lists.map(
                        right,
                        it -> new CommittedShare(
                                Opening.NONE.plus(ONE.negate(), it.opening), Pedersen.CURVE.negate(it.commitment))));
    }
}
