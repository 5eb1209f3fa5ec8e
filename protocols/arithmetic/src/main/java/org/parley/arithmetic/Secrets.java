package org.parley.arithmetic;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/**
 * An immutable vector of numbers that no party knows. Its operations are local, take no step, and wrap around at the
 * engine's modulus. They throw {@link IllegalArgumentException} for a vector of another engine or of the wrong size.
 */
public interface Secrets {
    int size();

    /** The element-wise sums. */
    Secrets plus(Secrets other);

    /** The element-wise differences. */
    Secrets minus(Secrets other);

    /** Each element times its own public factor. */
    Secrets times(List<BigInteger> factors);

    /** Every element times one public factor. */
    default Secrets times(BigInteger factor) {
        return times(Collections.nCopies(size(), factor));
    }

    /** The sum of all elements, as a vector of size 1. */
    Secrets sum();

    /** The elements from index {@code from} up to but not including {@code to}. */
    Secrets slice(int from, int to);

    /** These elements followed by the others, so that one step can serve both. */
    Secrets concat(Secrets other);
}
