package org.parley.crypto.spi.modular;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.function.Function;

/** The back end that works everywhere. */
public final class JavaBackend implements Backend {
    @Override
    public String name() {
        return "BigInteger";
    }

    @Override
    public boolean isAvailable() {
        return true;
    }

    @Override
    public BigInteger pow(BigInteger base, BigInteger exponent, BigInteger modulus) {
        return base.modPow(exponent, modulus);
    }

    @Override
    public BigInteger invert(BigInteger value, BigInteger modulus) {
        return value.modInverse(modulus);
    }

    @Override
    public Function<BigInteger, Residue> residues(BigInteger modulus) {
        BigInteger reciprocal = ONE.shiftLeft(2 * modulus.bitLength()).divide(modulus);
        return value -> new Barrett(value, modulus, reciprocal);
    }

    /** Barrett's reduction, since BigInteger multiplies several times faster than it divides. */
    private record Barrett(BigInteger value, BigInteger modulus, BigInteger reciprocal) implements Residue {
        @Override
        public Residue times(Residue other) {
            int bits = modulus.bitLength();
            BigInteger product = value.multiply(other.value());
            BigInteger quotient =
                    product.shiftRight(bits - 1).multiply(reciprocal).shiftRight(bits + 1);
            BigInteger rest = product.subtract(quotient.multiply(modulus));
            while (rest.compareTo(modulus) >= 0) {
                rest = rest.subtract(modulus);
            }
            return new Barrett(rest, modulus, reciprocal);
        }
    }
}
