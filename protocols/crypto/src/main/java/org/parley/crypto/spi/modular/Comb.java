package org.parley.crypto.spi.modular;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import org.parley.crypto.spi.modular.Backend.Residue;

/**
 * Powers of one base by Lim and Lee's comb: a sixth of the products that square-and-multiply takes, from a table that
 * is built on first use. Any number of threads may use it at once.
 */
public final class Comb {
    private static final int TEETH = 8;

    private final Units group;
    private final BigInteger base;
    private final int combs;
    /** The distance in bits between neighbouring teeth of neighbouring combs. */
    private final int gap;

    private Residue[][] tables = {};

    public Comb(Units group, BigInteger base, int exponentBits) {
        this(group, base, exponentBits, 2);
    }

    /** Each further comb takes 256 entries and saves squarings. */
    public Comb(Units group, BigInteger base, int exponentBits, int combs) {
        this.combs = combs;
        this.group = group;
        this.base = base;
        this.gap = (exponentBits + TEETH * combs - 1) / (TEETH * combs);
    }

    public BigInteger base() {
        return base;
    }

    public BigInteger pow(BigInteger exponent) {
        if (exponent.signum() < 0 || exponent.bitLength() > gap * TEETH * combs) {
            throw new IllegalArgumentException("The exponent is outside the table's range.");
        }
        Residue[][] entries = tables();
        Residue result = entries[0][0];
        for (int offset = gap - 1; offset >= 0; offset--) {
            result = result.times(result);
            for (int comb = 0; comb < combs; comb++) {
                int index = 0;
                for (int tooth = 0; tooth < TEETH; tooth++) {
                    index |= exponent.testBit((comb * TEETH + tooth) * gap + offset) ? 1 << tooth : 0;
                }
                result = result.times(entries[comb][index]);
            }
        }
        return result.value();
    }

    /** Entry [comb][index] is the product of base^(2^((comb · TEETH + tooth) · gap)) over the bits of index. */
    private synchronized Residue[][] tables() {
        if (tables.length == 0) {
            Residue[][] built = new Residue[combs][1 << TEETH];
            BigInteger power = base;
            for (Residue[] table : built) {
                table[0] = group.residue(ONE);
                for (int known = 1; known < table.length; known *= 2) {
                    Residue tooth = group.residue(power);
                    for (int i = 0; i < known; i++) {
                        table[known + i] = table[i].times(tooth);
                    }
                    power = group.multiply(List.of(power), ONE.shiftLeft(gap)).get(0);
                }
            }
            tables = built;
        }
        return tables;
    }
}
