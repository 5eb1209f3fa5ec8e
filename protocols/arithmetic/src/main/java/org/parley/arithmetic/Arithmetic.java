package org.parley.arithmetic;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * One party's side of a computation on {@link Secrets}.
 *
 * <p>Every party of the run makes the same calls in the same order, and none inside a step's supplier. A call takes the
 * same number of rounds whatever the size of its vectors. Numbers go in modulo {@link #modulus} and come out signed, from
 * −modulus/2 to just below modulus/2. Not thread-safe.
 */
public interface Arithmetic {
    BigInteger modulus();

    /**
     * Takes {@code count} private numbers from each owner, and returns them in the order of {@code owners}.
     *
     * @param mine this party's numbers if it is an owner, else ignored; they must be the same after a restart
     */
    List<Secrets> input(List<Integer> owners, int count, List<BigInteger> mine);

    /** The same for one owner. */
    default Secrets input(int owner, int count, List<BigInteger> mine) {
        return input(List.of(owner), count, mine).get(0);
    }

    /** Public numbers, to be combined with secret ones. This takes no step. */
    Secrets constant(List<BigInteger> values);

    /** Uniform numbers that nobody knows. */
    Secrets random(int count);

    /**
     * Gets triples ready for this many further products, in one batch. Without it, each call of {@link #multiply} gets
     * its own, which takes more rounds and more work.
     */
    void prepare(int products);

    /** The element-wise products. Each uses up one triple. */
    Secrets multiply(Secrets left, Secrets right);

    /** Reveals the numbers to all parties. */
    List<BigInteger> open(Secrets secrets);

    /** Reveals the numbers to the receivers alone. The other parties get nothing. */
    Optional<List<BigInteger>> openTo(List<Integer> receivers, Secrets secrets);
}
