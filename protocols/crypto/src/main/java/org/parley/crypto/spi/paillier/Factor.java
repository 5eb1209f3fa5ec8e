package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.parley.crypto.spi.modular.Backends;
import org.parley.crypto.spi.modular.Comb;
import org.parley.crypto.spi.modular.Units;

/** One prime p of a private key, and the half of the work that is done modulo p². */
final class Factor {
    final BigInteger prime;

    /** A multiple of the order of h modulo p²: p − 1, or its secret divisor in the subgroup variant. */
    final BigInteger order;

    final BigInteger square;
    private final PaillierModulus key;
    private final Units group;
    private final BigInteger shortScale;
    private final BigInteger fullScale;
    private @Nullable Comb h;

    Factor(BigInteger prime, BigInteger order, PaillierModulus key) {
        this.prime = prime;
        this.order = order;
        this.square = prime.multiply(prime);
        this.key = key;
        this.group = new Units(Backends.best(), prime, 2);
        BigInteger cofactor = key.modulus().divide(prime);
        this.shortScale = Backends.best().invert(order.multiply(cofactor).mod(prime), prime);
        this.fullScale = Backends.best().invert(cofactor.negate().mod(prime), prime);
    }

    /** g^m · h^r modulo p², given g^m. */
    BigInteger encrypt(BigInteger embedded, BigInteger exponent) {
        return group.times(embedded.mod(square), table().pow(exponent.mod(order)));
    }

    /** The plaintext modulo p. An exponent e that removes the randomness leaves 1 + e·m·N. */
    BigInteger decrypt(BigInteger ciphertext) {
        BigInteger reduced = ciphertext.mod(square);
        BigInteger[] parts = remove(reduced, order);
        BigInteger scale = shortScale;
        if (parts[1].signum() != 0) {
            // A re-randomised ciphertext has left the subgroup.
            parts = remove(reduced, prime.subtract(ONE));
            scale = fullScale;
        }
        if (parts[1].signum() != 0) {
            throw new IllegalArgumentException("The number is no ciphertext under this key.");
        }
        return parts[0].multiply(scale).mod(prime);
    }

    /** The N-th root modulo p. */
    BigInteger root(BigInteger value) {
        BigInteger exponent = key.modulus().modInverse(prime.subtract(ONE));
        return Backends.best().powSecret(value.mod(prime), exponent, prime);
    }

    private BigInteger[] remove(BigInteger ciphertext, BigInteger exponent) {
        return Backends.best()
                .powSecret(ciphertext, exponent, square)
                .subtract(ONE)
                .divideAndRemainder(prime);
    }

    private synchronized Comb table() {
        if (h == null) {
            BigInteger base = Backends.best().pow(key.root().mod(square), key.modulus(), square);
            h = new Comb(group, base, order.bitLength(), PaillierModulus.COMBS);
        }
        return h;
    }
}
