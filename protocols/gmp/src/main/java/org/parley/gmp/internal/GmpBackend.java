package org.parley.gmp.internal;

import com.squareup.jnagmp.Gmp;
import com.squareup.jnagmp.LibGmp;
import java.math.BigInteger;
import java.util.function.Function;
import org.parley.crypto.spi.modular.Backend;

/**
 * Uses the GMP that jna-gmp bundles, or else the system's. With neither, or with {@code -Dparley.gmp=false}, it is
 * unavailable and BigInteger takes over.
 */
public final class GmpBackend implements Backend {
    @Override
    public String name() {
        return "GMP " + LibGmp.__gmp_version;
    }

    @Override
    public boolean isAvailable() {
        if (System.getProperty("parley.gmp", "true").equals("false")) {
            return false;
        }
        try {
            Gmp.checkLoaded();
            return Limbs.isUsable();
        } catch (LinkageError e) {
            return false;
        }
    }

    @Override
    public BigInteger pow(BigInteger base, BigInteger exponent, BigInteger modulus) {
        return Gmp.modPowInsecure(base, exponent, modulus);
    }

    @Override
    public BigInteger powSecret(BigInteger base, BigInteger exponent, BigInteger modulus) {
        return Gmp.modPowSecure(base, exponent, modulus);
    }

    @Override
    public BigInteger invert(BigInteger value, BigInteger modulus) {
        return Gmp.modInverse(value, modulus);
    }

    @Override
    public Function<BigInteger, Residue> residues(BigInteger modulus) {
        return Limbs.modulo(modulus);
    }
}
