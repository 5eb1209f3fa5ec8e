package org.parley.arithmetic.internal.protocols;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.text.DecimalFormatSymbols;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.parley.api.Input;
import org.parley.crypto.internal.Lists;

/** A file with one number on each line, as typed or as a spreadsheet saves one column. */
public final class NumberFile {
    /** Holds any number within the protocols' limits in its normal form. */
    static final int LINE_BYTES = 48;

    private static final String NO_NUMBER = "not a number; write one on each line, such as -1234.5";
    private static final Pattern EMPTY_CELLS_BEHIND = Pattern.compile("(?<![;,\\s])[;,\\s]++$");
    private static final Pattern MISSING_VALUE =
            Pattern.compile("(?i)[-+]?(nan|inf|infinity|n/?a|null|none|#.*[!?]|#n/a)");
    private static final Pattern SEVERAL_COLUMNS = Pattern.compile("[^\"]*,\\S.*|\".*\",.+");

    private NumberFile() {}

    /**
     * Drops the header, and writes each number as digits and an exponent, which every device reads alike.
     *
     * <p>Whether 1,234 and 1.234 hold a decimal mark is settled by the file's other numbers. Failing that, 1.234 is taken
     * as it stands if {@code locale} has a decimal point, and all else is refused.
     */
    public static Input normalize(Input input, Locale locale) {
        List<String> cells = Lists.map(input.lines(), NumberFile::cell);
        List<Numeral> numerals = Lists.map(cells, Numeral::read);
        int start = headerLines(input, cells);
        boolean point = numerals.stream()
                .anyMatch(it -> it.isNumber() && !it.withComma().isPresent());
        boolean comma = numerals.stream()
                .anyMatch(it -> it.isNumber() && !it.withPoint().isPresent());
        boolean pointIsUsual = DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == '.';
        Set<String> currencies = new HashSet<>();
        return input.rewrite(i -> {
            Numeral numeral = numerals.get(i);
            if (i < start || cells.get(i).isEmpty()) {
                return "";
            } else if (!numeral.isNumber()) {
                throw input.errorAt(i, NO_NUMBER + (i == start ? ", and no digit in a header" : ""));
            } else if (!numeral.currency().isEmpty() && currencies.add(numeral.currency()) && currencies.size() > 1) {
                throw input.errorAt(i, "in another currency than the lines before it");
            } else if (numeral.isAmbiguous()
                    && point == comma
                    && (point || !pointIsUsual || cells.get(i).contains(","))) {
                throw input.errorAt(
                        i,
                        "the mark before the last three digits could be for decimals or thousands; "
                                + "add a zero at the end for decimals, or leave the mark out for thousands");
            }
            boolean byComma =
                    numeral.isAmbiguous() ? comma : !numeral.withPoint().isPresent();
            BigDecimal number =
                    (byComma ? numeral.withComma() : numeral.withPoint()).orElseThrow(IllegalStateException::new);
            return number.unscaledValue() + "e" + -number.scale();
        });
    }

    /**
     * The numbers of a normalised input, times 10^decimals.
     *
     * @param advice how to get more decimal places
     */
    static List<BigInteger> scaled(Input input, int decimals, String advice) {
        if (input.lines().isEmpty()) {
            throw input.error("holds no number; write one on each line");
        }
        return Lists.tabulate(input.lines().size(), i -> {
            BigDecimal number =
                    Numeral.read(input.lines().get(i)).withPoint().orElseThrow(() -> input.errorAt(i, NO_NUMBER));
            if (number.scale() > decimals) {
                throw input.errorAt(i, "more than " + decimals + " decimal places; " + advice);
            }
            return number.scaleByPowerOfTen(decimals).toBigIntegerExact();
        });
    }

    /** A result without trailing zeros behind its point, and without an exponent in place of those before it. */
    static BigDecimal plain(BigDecimal number) {
        BigDecimal tidy = Numeral.tidy(number);
        return tidy.scale() < 0 ? tidy.setScale(0, RoundingMode.UNNECESSARY) : tidy;
    }

    private static String cell(String line) {
        String text = EMPTY_CELLS_BEHIND.matcher(line).replaceFirst("");
        boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1).trim() : text;
    }

    /** A header has letters or a unit but no digit, since a line with one may be a mistyped number. */
    private static int headerLines(Input input, List<String> cells) {
        int lines = 0;
        while (lines < cells.size() && (cells.get(lines).isEmpty() || isHeading(cells.get(lines)))) {
            lines++;
        }
        String last = lines == 0 ? "" : input.lines().get(lines - 1);
        if (!cell(last).isEmpty()
                && SEVERAL_COLUMNS
                        .matcher(EMPTY_CELLS_BEHIND.matcher(last).replaceFirst(""))
                        .matches()) {
            throw input.errorAt(lines - 1, "the header names several columns; keep only the one with your numbers");
        }
        return lines;
    }

    private static boolean isHeading(String cell) {
        return (cell.codePoints().anyMatch(Character::isLetter) || cell.matches("[(\\[].*[)\\]]|\\p{Sc}"))
                && cell.codePoints().noneMatch(Character::isDigit)
                && !MISSING_VALUE.matcher(cell).matches();
    }
}
