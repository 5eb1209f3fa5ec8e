package org.parley.crypto.spi.modular;

import static java.math.BigInteger.ONE;
import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Digits;
import org.parley.crypto.spi.Group;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.modular.Backend.Residue;

/** The multiplicative group modulo N or N², for an N that is hard to factor. As a {@link Group}, a weight is an exponent. */
public final class Units implements Group<BigInteger> {
    /** Bounds the memory for tables. */
    private static final int MAX_TABLE_ENTRIES = 1 << 15;

    private final Backend backend;
    private final BigInteger root;
    private final int power;
    private final BigInteger modulus;
    private final Function<BigInteger, Residue> residues;

    public Units(Backend backend, BigInteger root, int power) {
        this.backend = backend;
        this.root = root;
        this.power = power;
        this.modulus = root.pow(power);
        this.residues = backend.residues(modulus);
    }

    public BigInteger modulus() {
        return modulus;
    }

    public BigInteger times(BigInteger left, BigInteger right) {
        return residue(left).times(residue(right)).value();
    }

    Residue residue(BigInteger value) {
        return residues.apply(value);
    }

    @Override
    public int elementBytes() {
        return power * BigIntegers.getUnsignedByteLength(root);
    }

    @Override
    public byte[] encode(BigInteger element) {
        return BigIntegers.asUnsignedByteArray(elementBytes(), element);
    }

    /** No gcd is needed: whoever finds a non-unit other than a multiple of N has factored N. */
    @Override
    public BigInteger decode(byte[] encoded) {
        BigInteger element = new BigInteger(1, encoded);
        if (encoded.length != elementBytes()
                || element.compareTo(modulus) >= 0
                || element.mod(root).signum() == 0) {
            throw new IllegalArgumentException("a number is not a unit");
        }
        return element;
    }

    /** Straus's method with sliding windows: the factors of a product share one chain of squarings. */
    @Override
    public List<BigInteger> combine(List<List<Term<BigInteger>>> products) {
        IdentityHashMap<BigInteger, Residue[]> tables = new IdentityHashMap<>();
        Set<BigInteger> bases = Collections.newSetFromMap(new IdentityHashMap<>());
        long bits = 0;
        for (List<Term<BigInteger>> product : products) {
            for (Term<BigInteger> factor : product) {
                bases.add(factor.value());
                bits += factor.weight().bitLength();
            }
        }
        int affordable = Integer.SIZE - Integer.numberOfLeadingZeros(MAX_TABLE_ENTRIES / Math.max(1, bases.size()));
        int width = Math.max(1, Math.min(affordable, Digits.bestWidth(bases.size(), bits, 0)));
        return Lists.map(products, product -> {
            BigInteger above = power(product, 1, width, tables);
            BigInteger below = power(product, -1, width, tables);
            return below.equals(ONE) ? above : times(above, backend.invert(below, modulus));
        });
    }

    /** The product of those factors whose exponent has the given sign, to the exponents' magnitudes. */
    private BigInteger power(
            List<Term<BigInteger>> product, int sign, int width, IdentityHashMap<BigInteger, Residue[]> tables) {
        List<Term<BigInteger>> factors = product.stream()
                .filter(factor -> factor.weight().signum() == sign)
                .collect(toList());
        if (factors.size() == 1) {
            return backend.pow(factors.get(0).value(), factors.get(0).weight().abs(), modulus);
        }
        int bits = factors.stream()
                .mapToInt(factor -> factor.weight().abs().bitLength())
                .max()
                .orElse(0);
        Residue[] columns = new Residue[bits];
        for (Term<BigInteger> factor : factors) {
            Residue[] table = tables.computeIfAbsent(factor.value(), base -> oddPowers(base, width));
            Digits digits = Digits.unsigned(factor.weight().abs(), width);
            for (int i = 0; i < digits.count(); i++) {
                Residue column = columns[digits.position(i)];
                Residue entry = table[digits.value(i) / 2];
                columns[digits.position(i)] = column == null ? entry : column.times(entry);
            }
        }
        Residue result = null;
        for (int i = bits - 1; i >= 0; i--) {
            result = result == null ? null : result.times(result);
            if (columns[i] != null) {
                result = result == null ? columns[i] : result.times(columns[i]);
            }
        }
        return result == null ? ONE : result.value();
    }

    private Residue[] oddPowers(BigInteger base, int width) {
        Residue[] powers = new Residue[1 << (width - 1)];
        powers[0] = residue(base);
        if (powers.length > 1) {
            Residue square = powers[0].times(powers[0]);
            for (int i = 1; i < powers.length; i++) {
                powers[i] = powers[i - 1].times(square);
            }
        }
        return powers;
    }
}
