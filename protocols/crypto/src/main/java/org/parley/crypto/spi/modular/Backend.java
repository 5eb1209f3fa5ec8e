package org.parley.crypto.spi.modular;

import java.math.BigInteger;
import java.util.function.Function;

/** The big-number operations that dominate Paillier. Moduli are odd, and all operands non-negative. */
public interface Backend {
    /** A reduced number in the form that this back end multiplies fastest. It is immutable. */
    interface Residue {
        /** The product with a residue of the same back end and modulus. */
        Residue times(Residue other);

        BigInteger value();
    }

    /** The library and its version. */
    String name();

    /** Whether it works on this machine. If not, nothing else may be called. */
    boolean isAvailable();

    BigInteger pow(BigInteger base, BigInteger exponent, BigInteger modulus);

    /** The same for a positive, secret exponent, in constant time where the library can. */
    default BigInteger powSecret(BigInteger base, BigInteger exponent, BigInteger modulus) {
        return pow(base, exponent, modulus);
    }

    /** The inverse, or an {@link ArithmeticException} if there is none. */
    BigInteger invert(BigInteger value, BigInteger modulus);

    /** Turns numbers below the modulus into residues. */
    Function<BigInteger, Residue> residues(BigInteger modulus);
}
