package org.parley.arithmetic.internal.protocols;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One number as people write it, read once with a decimal point in mind and once with a decimal comma. */
record Numeral(Optional<BigDecimal> withPoint, Optional<BigDecimal> withComma, String currency) {
    private static final int MAX_LENGTH = 80;
    private static final Numeral NONE = new Numeral(Optional.empty(), Optional.empty(), "");
    private static final Pattern FRAME =
            Pattern.compile("([-+]?) ?(\\p{Sc}?) ?([-+]?) ?([0-9.,][0-9.,' ]*?)((?:[eE][-+]?[0-9]{1,3})?) ?(\\p{Sc}?)");
    private static final Pattern WITH_POINT = digits("\\.", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}");
    private static final Pattern WITH_COMMA = digits(",", ".", "");

    static Numeral read(String cell) {

        if (cell.length() > MAX_LENGTH) {
            return NONE;
        }
        StringBuilder ascii = new StringBuilder();
        cell.chars().forEach(c -> ascii.append(plain((char) c)));
        String text = ascii.toString();
        // Accountants write a negative number in brackets, or with its sign behind.
        if (text.startsWith("(") && text.endsWith(")")) {
            text = "-" + text.substring(1, text.length() - 1);
        } else if (text.endsWith("-") && !text.endsWith(",-") && !text.endsWith(".-")) {
            text = "-" + text.substring(0, text.length() - 1);
        }
        Matcher frame = FRAME.matcher(text);
        if (!frame.matches()) {
            return NONE;
        }
        String sign = frame.group(1) + frame.group(3);
        return new Numeral(
                value(WITH_POINT, sign, frame.group(4), frame.group(5)),
                value(WITH_COMMA, sign, frame.group(4), frame.group(5)),
                frame.group(2) + frame.group(6));
    }

    boolean isNumber() {
        return withPoint.isPresent() || withComma.isPresent();
    }

    /** As 1,234 and 1.234 are. */
    boolean isAmbiguous() {
        return withPoint.isPresent() && withComma.isPresent() && !withPoint.equals(withComma);
    }

    /** The ASCII form of any script's digit, of a full-width sign, and of a typographer's space, minus or apostrophe. */
    private static char plain(char c) {
        if (Character.isDigit(c)) {
            return Character.forDigit(Character.digit(c, 10), 10);
        }
        return switch (c) {
            case '−', '–', '－' -> '-';
            case '＋' -> '+';
            case '．' -> '.';
            case '，' -> ',';
            case '’' -> '\'';
            default -> Character.isSpaceChar(c) ? ' ' : c;
        };
    }

    private static Pattern digits(String mark, String thousands, String otherGrouping) {
        return Pattern.compile("(?=.*[0-9])([0-9]*|[1-9][0-9]{0,2}([" + thousands + "' ])[0-9]{3}(?:\\2[0-9]{3})*"
                + otherGrouping + ")(?:" + mark + "([0-9]*))?");
    }

    private static Optional<BigDecimal> value(Pattern convention, String sign, String digits, String exponent) {
        Matcher parts = convention.matcher(digits);
        if (sign.length() > 1 || !parts.matches()) {
            return Optional.empty();
        }
        String whole = parts.group(1).replaceAll("[^0-9]", "");
        return Optional.of(
                tidy(new BigDecimal(sign + "0" + whole + "." + Objects.toString(parts.group(3), "") + exponent)));
    }

    /** Without trailing zeros. Android's stripTrailingZeros leaves those of 0. */
    static BigDecimal tidy(BigDecimal number) {
        return number.signum() == 0 ? BigDecimal.ZERO : number.stripTrailingZeros();
    }

    @Override
    public String toString() {
        return "Numeral[redacted]";
    }
}
