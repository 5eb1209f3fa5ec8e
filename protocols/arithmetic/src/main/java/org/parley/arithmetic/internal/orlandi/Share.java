package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.arithmetic.internal.Checks;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.Term;
import org.parley.crypto.internal.Lists;
import org.parley.crypto.internal.curve.Point;

/** [x]: this party's share of an opening, and the commitment that all parties' shares together must open. */
record Share(Opening opening, Point commitment) {
    static final Codec<Share> CODEC =
            Codecs.both(Opening.CODEC, Share::opening, Pedersen.POINT, Share::commitment, Share::new);

    static List<Share> zip(List<Opening> openings, List<Point> commitments) {
        return Lists.tabulate(openings.size(), i -> new Share(openings.get(i), commitments.get(i)));
    }

    /** Public values, which party 1 holds. */
    static List<Share> constants(Party party, List<BigInteger> values) {
        List<Opening> plain = Lists.map(values, Opening::plain);
        return zip(
                party.index() == 1 ? plain : Collections.nCopies(values.size(), Opening.NONE),
                Pedersen.CURVE.generator().multiply(Lists.map(plain, Opening::value)));
    }

    static List<Share> combine(List<List<Term<Share>>> sums) {
        return zip(
                Lists.map(Lists.mapTerms(sums, Share::opening), Opening::combine),
                Pedersen.CURVE.combine(Lists.mapTerms(sums, Share::commitment)));
    }

    static List<Share> add(List<Share> left, List<Share> right) {
        Checks.sameSize(left.size(), right.size());
        return zip(
                Lists.tabulate(left.size(), i -> left.get(i).opening.plus(ONE, right.get(i).opening)),
                Pedersen.CURVE.add(Lists.map(left, Share::commitment), Lists.map(right, Share::commitment)));
    }

    static List<Share> subtract(List<Share> left, List<Share> right) {
        return add(
                left,
                Lists.map(
                        right,
                        it -> new Share(
                                Opening.NONE.plus(ONE.negate(), it.opening), Pedersen.CURVE.negate(it.commitment))));
    }
}
