package org.parley.l1.spi;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.parley.api.Input;
import org.parley.api.WrittenNumbers;
import org.parley.crypto.spi.Lists;

/** Files of whole numbers, as typed or as a spreadsheet saves them. With {@code narrow}, each must fit an int32. */
public final class WholeNumbers {
    private static final Pattern PLAIN = Pattern.compile("[-+]?[0-9]{1,10000}");
    private static final Pattern EMPTY_CELLS_BEHIND = Pattern.compile("(?<![;,\\s])[;,\\s]++$");

    private WholeNumbers() {}

    /** Refuses a file that the named built-in function would refuse, before a run starts. */
    public static void check(String function, Input input) {
        boolean narrow = function.startsWith("loadInt32");
        switch (function) {
            case "loadInt", "loadInt32" -> single(input, narrow);
            case "loadIntArray", "loadInt32Array" -> column(input, narrow);
            case "loadIntMatrix", "loadInt32Matrix" -> table(input, narrow);
            default -> {}
        }
    }

    public static BigInteger single(Input input, boolean narrow) {
        List<BigInteger> numbers = column(input, narrow);
        if (numbers.size() != 1) {
            throw input.error("must hold exactly one number");
        }
        return numbers.get(0);
    }

    /** One number on each line, perhaps in quotes, before empty cells and below headings without digits. */
    public static List<BigInteger> column(Input given, boolean narrow) {
        Input cells = given.rewrite(i -> EMPTY_CELLS_BEHIND
                .matcher(given.lines().get(i))
                .replaceFirst("")
                .replaceFirst("^\"(.*)\"$", "$1"));
        long headings =
                cells.lines().stream().takeWhile(line -> !hasDigit(line)).count();
        Input input = WrittenNumbers.plain(
                cells.rewrite(i -> i < headings ? "" : cells.lines().get(i)), Optional.empty());
        return Lists.tabulate(input.lines().size(), i -> {
            BigDecimal number = new BigDecimal(input.lines().get(i));
            if (number.scale() > 0) {
                throw input.errorAt(i, "not a whole number");
            }
            return checked(number.toBigIntegerExact(), narrow, input, i);
        });
    }

    /** A row on each line, below any lines without digits. */
    public static List<List<BigInteger>> table(Input input, boolean narrow) {
        String all = String.join(
                "\n", input.lines().stream().filter(WholeNumbers::hasDigit).toList());
        String separator =
                Stream.of(";", "\t", ",").filter(all::contains).findFirst().orElse("\\h+");
        List<List<BigInteger>> rows = new ArrayList<>();
        for (int i = 0; i < input.lines().size(); i++) {
            String line = input.lines().get(i);
            if (!hasDigit(line) && (rows.isEmpty() || line.matches("[;,\"\\h]*"))) {
                continue;
            }
            List<BigInteger> row = new ArrayList<>();
            for (String cell : line.split(separator, 0)) {
                // 2.00 is 2, but 2.000 could be two thousand.
                String digits = cell.strip()
                        .replaceFirst("^\"(.*)\"$", "$1")
                        .replace('\u2212', '-')
                        .replaceFirst("[.,]00?$", "");
                if (!PLAIN.matcher(digits).matches()) {
                    throw input.errorAt(i, "column " + (row.size() + 1) + " is not a whole number in plain digits");
                }
                row.add(checked(new BigInteger(digits), narrow, input, i));
            }
            if (!rows.isEmpty() && row.size() != rows.get(0).size()) {
                throw input.errorAt(
                        i,
                        "has " + row.size() + " columns, but the first row has "
                                + rows.get(0).size());
            }
            rows.add(row);
        }
        return rows;
    }

    private static boolean hasDigit(String line) {
        return line.chars().anyMatch(Character::isDigit);
    }

    private static BigInteger checked(BigInteger number, boolean narrow, Input input, int index) {
        if (narrow && number.bitLength() >= Integer.SIZE) {
            throw input.errorAt(index, "a number is too large for an int32");
        }
        return number;
    }
}
