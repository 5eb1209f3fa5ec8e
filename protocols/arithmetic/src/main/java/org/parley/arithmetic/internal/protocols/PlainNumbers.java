package org.parley.arithmetic.internal.protocols;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import org.parley.api.Input;
import org.parley.crypto.spi.Lists;

/** An input with one number on each line, in digits with a decimal point or an exponent. */
final class PlainNumbers {
    /** Holds any number within the protocols' limits in its normal form. */
    static final int LINE_BYTES = 48;

    private static final Pattern PLAIN =
            Pattern.compile("[-+]?[0-9]{1,10000}(\\.[0-9]{1,10000})?([eE][-+]?[0-9]{1,4})?");

    private PlainNumbers() {}

    /** Writes each number as digits and an exponent, so that equal inputs are stored alike. */
    static Input normalize(Input input) {
        return input.rewrite(i -> {
            BigDecimal number = number(input, i);
            return number.unscaledValue() + "e" + -number.scale();
        });
    }

    /**
     * The numbers times 10^decimals.
     *
     * @param advice how to get more decimal places
     */
    static List<BigInteger> scaled(Input input, int decimals, String advice) {
        if (input.lines().isEmpty()) {
            throw input.error("holds no number; write one on each line");
        }
        return Lists.tabulate(input.lines().size(), i -> {
            BigDecimal number = number(input, i);
            if (number.scale() > decimals) {
                throw input.errorAt(i, "more than " + decimals + " decimal places; " + advice);
            }
            return number.scaleByPowerOfTen(decimals).toBigIntegerExact();
        });
    }

    /** A result without trailing zeros behind its point, and without an exponent in place of those before it. */
    static BigDecimal plain(BigDecimal number) {
        BigDecimal tidy = tidy(number);
        return tidy.scale() < 0 ? tidy.setScale(0, RoundingMode.UNNECESSARY) : tidy;
    }

    private static BigDecimal number(Input input, int index) {
        String line = input.lines().get(index);
        if (!PLAIN.matcher(line).matches()) {
            throw input.errorAt(index, "not a number; write one on each line, such as -1234.5");
        }
        return tidy(new BigDecimal(line));
    }

    /** Without trailing zeros. Android's stripTrailingZeros leaves those of 0. */
    private static BigDecimal tidy(BigDecimal number) {
        return number.signum() == 0 ? BigDecimal.ZERO : number.stripTrailingZeros();
    }
}
