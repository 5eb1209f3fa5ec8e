package org.parley.crypto.spi.modular;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Randomness;

/** Finds primes p = 2q + 1 with q prime, sieving q and p together. */
public final class SafePrimes {
    private static final int SIEVE_BOUND = 1 << 19;
    private static final int CANDIDATES = 1 << 18;
    private static final int CERTAINTY = 100;
    private static final BigInteger TWO = BigInteger.valueOf(2);
    private static final int[] ODD_PRIMES = oddPrimes();

    private SafePrimes() {}

    /**
     * A random safe prime whose two top bits are set, so that a product of two has exactly twice the bits.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public static BigInteger find(Backend backend, int bits) {
        while (true) {
            BigInteger start =
                    Randomness.bits(bits - 1).setBit(bits - 2).setBit(bits - 3).setBit(0);
            BitSet composite = sieve(start);
            for (int i = composite.nextClearBit(0); i < CANDIDATES; i = composite.nextClearBit(i + 1)) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("The search for a safe prime was interrupted.");
                }
                BigInteger q = start.add(BigInteger.valueOf(2L * i));
                BigInteger p = q.shiftLeft(1).setBit(0);
                // Once q is prime, Fermat's test proves p prime (Pocklington).
                if (passesFermat(backend, q)
                        && passesFermat(backend, p)
                        && p.bitLength() == bits
                        && q.isProbablePrime(CERTAINTY)) {
                    return p;
                }
            }
        }
    }

    /** Marks each i for which q = start + 2i or 2q + 1 has a small factor r: then q is 0 or (r − 1) / 2 modulo r. */
    private static BitSet sieve(BigInteger start) {
        BitSet composite = new BitSet(CANDIDATES);
        for (int r : ODD_PRIMES) {
            long rest = start.mod(BigInteger.valueOf(r)).longValue();
            long inverseOfTwo = (r + 1L) / 2;
            for (int bad : new int[] {0, (r - 1) / 2}) {
                for (int i = (int) ((bad + r - rest) * inverseOfTwo % r); i < CANDIDATES; i += r) {
                    composite.set(i);
                }
            }
        }
        return composite;
    }

    private static boolean passesFermat(Backend backend, BigInteger candidate) {
        return backend.pow(TWO, candidate.subtract(ONE), candidate).equals(ONE);
    }

    private static int[] oddPrimes() {
        BitSet composite = new BitSet(SIEVE_BOUND);
        for (int r = 2; r * r < SIEVE_BOUND; r = composite.nextClearBit(r + 1)) {
            for (int multiple = r * r; multiple < SIEVE_BOUND; multiple += r) {
                composite.set(multiple);
            }
        }
        return IntStream.range(3, SIEVE_BOUND).filter(r -> !composite.get(r)).toArray();
    }
}
