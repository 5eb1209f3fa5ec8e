package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.parley.crypto.Term;

/** The plaintext ring. A polynomial over it is a list of coefficients, the constant one first. */
final class PlaintextRing {
    static final SecureRandom RANDOM = new SecureRandom();

    /** Reducing a number that is this much longer than the modulus leaves no bias worth the name. */
    private static final int SPARE_BITS = 128;

    private final BigInteger modulus;

    PlaintextRing(BigInteger modulus) {
        this.modulus = modulus;
    }

    BigInteger random() {
        return reduce(new BigInteger(modulus.bitLength() + SPARE_BITS, RANDOM));
    }

    List<BigInteger> random(int count) {
        return Stream.generate(this::random).limit(count).collect(toList());
    }

    BigInteger reduce(BigInteger number) {
        return number.mod(modulus);
    }

    /** SHA-256 in counter mode. The key has a fixed length, so key and text cannot run into each other. */
    BigInteger hash(byte[] key, String text) {
        MessageDigest sha256;
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256.", e);
        }
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        for (byte block = 0; Byte.SIZE * stream.size() < modulus.bitLength() + SPARE_BITS; block++) {
            sha256.update(key);
            sha256.update(block);
            byte[] hash = sha256.digest(("parley/multiset/" + text).getBytes(UTF_8));
            stream.write(hash, 0, hash.length);
        }
        return reduce(new BigInteger(1, stream.toByteArray()));
    }

    /** Π (X − root). */
    List<BigInteger> withRoots(List<BigInteger> roots) {
        List<BigInteger> product = new ArrayList<>(List.of(ONE));
        for (BigInteger root : roots) {
            product.add(0, ZERO);
            for (int i = 0; i + 1 < product.size(); i++) {
                product.set(i, reduce(product.get(i).subtract(root.multiply(product.get(i + 1)))));
            }
        }
        return product;
    }

    /** C(i, order) for i below {@code count}: what coefficient i is multiplied by in f^(order) / order!. */
    List<BigInteger> binomials(int order, int count) {
        List<BigInteger> binomials = new ArrayList<>(Collections.nCopies(Math.min(order, count), ZERO));
        BigInteger binomial = ONE;
        for (long i = order; i < count; i++) {
            binomials.add(reduce(binomial));
            binomial = binomial.multiply(BigInteger.valueOf(i + 1)).divide(BigInteger.valueOf(i + 1 - order));
        }
        return binomials;
    }

    /**
     * The sum that is {@code scale} · f^(order)(x) / order!. It is zero if x is a root of multiplicity above
     * {@code order}. Otherwise, for an order up to the degree, it is a non-zero polynomial in hashes, which vanishes with
     * negligible chance.
     */
    <T> List<Term<T>> derivativeAt(List<T> f, int order, BigInteger x, BigInteger scale) {
        List<BigInteger> binomials = binomials(order, f.size());
        List<Term<T>> terms = new ArrayList<>();
        BigInteger power = scale;
        for (int i = order; i < f.size(); i++) {
            terms.add(new Term<>(reduce(power.multiply(binomials.get(i))), f.get(i)));
            power = reduce(power.multiply(x));
        }
        return terms;
    }
}
