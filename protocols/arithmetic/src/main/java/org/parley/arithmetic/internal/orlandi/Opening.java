package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Codec;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;

/** A value and the two blinding numbers of its commitment, or one party's additive shares of all three. */
record Opening(BigInteger value, BigInteger first, BigInteger second) {
    static final Opening NONE = plain(ZERO);
    static final Codec<Opening> CODEC = Pedersen.SCALAR
            .times(3)
            .map(
                    parts -> new Opening(parts.get(0), parts.get(1), parts.get(2)),
                    it -> List.of(it.value, it.first, it.second));

    static Opening plain(BigInteger value) {
        return new Opening(value.mod(Pedersen.P), ZERO, ZERO);
    }

    static List<Opening> random(Seed seed, int count) {
        List<BigInteger> parts = seed.below(Pedersen.P, 3 * count);
        return Lists.tabulate(count, i -> new Opening(parts.get(3 * i), parts.get(3 * i + 1), parts.get(3 * i + 2)));
    }

    /** The values under random blinding. */
    static List<Opening> blind(List<BigInteger> values, Seed seed) {
        List<Opening> random = random(seed, values.size());
        return Lists.tabulate(values.size(), i -> random.get(i).withValue(values.get(i)));
    }

    static Opening combine(List<Term<Opening>> terms) {
        BigInteger value = ZERO;
        BigInteger first = ZERO;
        BigInteger second = ZERO;
        for (Term<Opening> term : terms) {
            value = value.add(term.weight().multiply(term.value().value));
            first = first.add(term.weight().multiply(term.value().first));
            second = second.add(term.weight().multiply(term.value().second));
        }
        return new Opening(value.mod(Pedersen.P), first.mod(Pedersen.P), second.mod(Pedersen.P));
    }

    Opening withValue(BigInteger other) {
        return new Opening(other.mod(Pedersen.P), first, second);
    }

    /** This plus {@code factor} times the other. */
    Opening plus(BigInteger factor, Opening other) {
        return combine(List.of(Term.of(this), new Term<>(factor, other)));
    }

    @Override
    public String toString() {
        return "Opening[redacted]";
    }
}
