package org.parley.benchmarks.arithmetic;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.modular.Backend.Residue;

/** The Orlandi paper's two fixed-window methods for a^x · b^y, which the product does without. Each builds its table. */
final class FixedWindows {
    private FixedWindows() {}

    /** A table for each base, and two products for each window. */
    static BigInteger kAry(Function<BigInteger, Residue> residues, List<Term<BigInteger>> factors, int k) {
        List<Residue[]> tables = Lists.map(factors, factor -> powers(residues, factor.value(), k));
        Residue result = tables.get(0)[0];
        for (int position = top(factors, k); position >= 0; position -= k) {
            result = shift(result, k);
            for (int i = 0; i < 2; i++) {
                int digit = digit(factors.get(i).weight(), position, k);
                result = digit == 0 ? result : result.times(tables.get(i)[digit]);
            }
        }
        return result.value();
    }

    /** One table of all aⁱ·bʲ, and one product for each window. */
    static BigInteger matrix(Function<BigInteger, Residue> residues, List<Term<BigInteger>> factors, int k) {
        Residue[] table = Arrays.copyOf(powers(residues, factors.get(0).value(), k), 1 << (2 * k));
        Residue second = residues.apply(factors.get(1).value());
        for (int i = 1 << k; i < table.length; i++) {
            table[i] = table[i - (1 << k)].times(second);
        }
        Residue result = table[0];
        for (int position = top(factors, k); position >= 0; position -= k) {
            result = shift(result, k);
            int index = digit(factors.get(1).weight(), position, k) << k
                    | digit(factors.get(0).weight(), position, k);
            result = index == 0 ? result : result.times(table[index]);
        }
        return result.value();
    }

    private static Residue[] powers(Function<BigInteger, Residue> residues, BigInteger base, int k) {
        Residue[] powers = new Residue[1 << k];
        powers[0] = residues.apply(ONE);
        powers[1] = residues.apply(base);
        for (int i = 2; i < powers.length; i++) {
            powers[i] = powers[i - 1].times(powers[1]);
        }
        return powers;
    }

    private static int top(List<Term<BigInteger>> factors, int k) {
        return (factors.get(0).weight().max(factors.get(1).weight()).bitLength() - 1) / k * k;
    }

    private static int digit(BigInteger exponent, int position, int k) {
        return exponent.shiftRight(position).intValue() & ((1 << k) - 1);
    }

    private static Residue shift(Residue value, int squarings) {
        Residue result = value;
        for (int i = 0; i < squarings; i++) {
            result = result.times(result);
        }
        return result;
    }
}
