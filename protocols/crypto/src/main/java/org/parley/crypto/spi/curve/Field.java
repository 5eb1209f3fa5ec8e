package org.parley.crypto.spi.curve;

/**
 * Arithmetic modulo a prime, on limbs whose width only the implementation knows. A result may be one of the operands.
 *
 * <p>Results need not be reduced, so only those of {@link #reduce} and {@link #fromWords} can be compared. An operand may
 * be the sum or difference of up to seven reduced elements or products.
 */
interface Field {
    int limbs();

    /** From little-endian 32-bit words of a number below the prime. */
    long[] fromWords(int[] words);

    /** The inverse of {@link #fromWords}, for a reduced element. */
    int[] toWords(long[] a);

    void add(long[] a, long[] b, long[] result);

    void subtract(long[] a, long[] b, long[] result);

    void multiply(long[] a, long[] b, long[] result);

    void square(long[] a, long[] result);

    /** Gives an element its one canonical form, in place. */
    void reduce(long[] a);
}
