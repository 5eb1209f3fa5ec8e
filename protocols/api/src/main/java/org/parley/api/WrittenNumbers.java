package org.parley.api;

import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Numbers and amounts as people write them, read alike in every locale. The client reads users' files with it, and so can
 * a protocol that meets written numbers only while it runs.
 */
public final class WrittenNumbers {
    /** What stands before the decimal places. */
    public enum DecimalMark {
        POINT,
        COMMA
    }

    private WrittenNumbers() {}

    /** Whether the text is a number with either decimal mark. */
    public static boolean isNumber(String text) {
        return Numeral.read(text).isNumber();
    }

    /**
     * Rewrites each line as plain digits with a decimal point. Unless {@code mark} is given, the other lines must settle
     * whether 1,234 and 1.234 hold one.
     *
     * @throws BadInputException naming the line of what is no number, can be read two ways, or is in a second currency
     */
    public static Input plain(Input input, Optional<DecimalMark> mark) {
        List<Numeral> numerals = input.lines().stream().map(Numeral::read).collect(toList());
        Optional<DecimalMark> settled = mark.isPresent() ? mark : evidentMark(numerals);
        Set<String> currencies = new HashSet<>();
        return input.rewrite(i -> {
            Numeral numeral = numerals.get(i);
            if (!numeral.isNumber()) {
                throw input.errorAt(i, "not a number; write one on each line, such as -1234.5");
            } else if (!numeral.currency().isEmpty() && currencies.add(numeral.currency()) && currencies.size() > 1) {
                throw input.errorAt(i, "in another currency than the lines before it");
            } else if (numeral.isAmbiguous() && !settled.isPresent()) {
                throw input.errorAt(
                        i,
                        "the mark before the last three digits could be for decimals or thousands; "
                                + "say which mark is the decimal one with --decimal-mark . or --decimal-mark ,");
            }
            boolean byComma = (mark.isPresent() || numeral.isAmbiguous())
                    ? settled.get() == DecimalMark.COMMA
                    : !numeral.withPoint().isPresent();
            return (byComma ? numeral.withComma() : numeral.withPoint())
                    .map(BigDecimal::toPlainString)
                    .orElseThrow(
                            () -> input.errorAt(i, "not a number with the decimal mark that --decimal-mark names"));
        });
    }

    private static Optional<DecimalMark> evidentMark(List<Numeral> numerals) {
        boolean point = numerals.stream()
                .anyMatch(it -> it.isNumber() && !it.withComma().isPresent());
        boolean comma = numerals.stream()
                .anyMatch(it -> it.isNumber() && !it.withPoint().isPresent());
        return point == comma ? Optional.empty() : Optional.of(point ? DecimalMark.POINT : DecimalMark.COMMA);
    }
}
