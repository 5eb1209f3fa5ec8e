package org.parley.api;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One number as people write it, read once with a decimal point in mind and once with a decimal comma. */
record Numeral(Optional<BigDecimal> withPoint, Optional<BigDecimal> withComma, String currency) {
    private static final int MAX_LENGTH = 80;
    private static final Numeral NONE = new Numeral(Optional.empty(), Optional.empty(), "");
    private static final Pattern LONG_INTEGER = Pattern.compile("[-+]?[0-9]{1,10000}");
    private static final String CURRENCY = "([A-Z]{0,2}\\p{Sc}|"
            + Currency.getAvailableCurrencies().stream()
                    .map(Currency::getCurrencyCode)
                    .collect(joining("|"))
            + "|(?i:euros?|eur|usd|gbp|chf|inr|s?fr\\.?|rs\\.?|kr\\.?|zł|kč|ft|lei|rmb)|руб\\.?|円|元|원|)";
    private static final Pattern FRAME = Pattern.compile(
            "([-+]?) ?" + CURRENCY + " ?([-+]?) ?([0-9.,][0-9.,' ]*?)((?:[eE][-+]?[0-9]{1,3})?) ?" + CURRENCY);
    private static final Pattern WITH_POINT = digits("\\.", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}");
    private static final Pattern WITH_COMMA = digits(",", ".", "");

    /** Those who write a decimal comma put these behind the amount, or a space after them. */
    private static final Pattern ENGLISH_PRICE = Pattern.compile("[-+]?(?:[$€]|(?:US|CA?|AU?|NZ|HK|S)\\$)[-+]?[0-9].*");

    private static final Set<String> POINT_CURRENCIES =
            Set.of("£", "¥", "₹", "₩", "USD", "AUD", "NZD", "SGD", "HKD", "CNY", "KRW", "円", "元", "원");

    static Numeral read(String cell) {
        if (LONG_INTEGER.matcher(cell).matches()) {
            Optional<BigDecimal> number = Optional.of(new BigDecimal(cell));
            return new Numeral(number, number, "");
        } else if (cell.length() > MAX_LENGTH) {
            return NONE;
        }
        String text = tidy(cell);
        Matcher frame = FRAME.matcher(text);
        if (!frame.matches()) {
            return NONE;
        }
        String sign = frame.group(1) + frame.group(3);
        String before = currency(frame.group(2));
        String behind = currency(frame.group(6));
        String currency = before.isEmpty() ? behind : before;
        Numeral both = new Numeral(
                value(WITH_POINT, sign, frame.group(4), frame.group(5)),
                value(WITH_COMMA, sign, frame.group(4), frame.group(5)),
                currency.equals("USD") ? "$" : currency);
        // The comma in $52,000 marks thousands. The point in $3.459 or 52.000 € still can be either.
        boolean english = ENGLISH_PRICE.matcher(text).matches() || POINT_CURRENCIES.contains(currency);
        return both.isAmbiguous() && english && frame.group(4).contains(",")
                ? new Numeral(both.withPoint, Optional.empty(), both.currency)
                : both;
    }

    boolean isNumber() {
        return withPoint.isPresent() || withComma.isPresent();
    }

    /** As 1,234 and 1.234 are. */
    boolean isAmbiguous() {
        return withPoint.isPresent() && withComma.isPresent() && !withPoint.equals(withComma);
    }

    private static String tidy(String cell) {
        StringBuilder ascii = new StringBuilder();
        cell.chars().filter(c -> Character.getType(c) != Character.FORMAT).forEach(c -> ascii.append(plain((char) c)));
        // A leading apostrophe keeps a cell as text. 1400.- and 1.400,- and 1400/- are round amounts.
        String text = ascii.toString()
                .replaceAll(" +", " ")
                .trim()
                .replaceFirst("^'", "")
                .replaceFirst("(?<=[0-9])([.,])--?", "$100")
                .replaceFirst(" ?/-$", "");
        // Accountants write a negative number in brackets, or with its sign behind.
        if (text.matches("(\\p{Sc} ?)?\\(.*\\)")) {
            return "-" + text.substring(0, text.length() - 1).replaceFirst("\\(", "");
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
    }

    /** The ASCII form of any script's digit, of a full-width sign, and of a typographer's space, minus or apostrophe. */
    private static char plain(char c) {
        if (Character.isDigit(c)) {
            return Character.forDigit(Character.digit(c, 10), 10);
        }
        return switch (c) {
            case '−', '–', '—', '－' -> '-';
            case '＋' -> '+';
            case '．', '٫' -> '.';
            case '，' -> ',';
            case '’', 'ʼ', '٬' -> '\'';
            case '￥' -> '¥';
            default -> Character.isSpaceChar(c) ? ' ' : c;
        };
    }

    /** One name for the ways to write a currency. */
    private static String currency(String written) {
        String name = written.toUpperCase(Locale.ROOT).replace(".", "");
        return switch (name) {
            case "EUR", "EURO", "EUROS" -> "€";
            case "US$" -> "USD";
            case "GBP" -> "£";
            case "JPY" -> "¥";
            case "INR", "RS" -> "₹";
            case "FR", "SFR" -> "CHF";
            default -> name;
        };
    }

    private static Pattern digits(String mark, String thousands, String otherGrouping) {
        return Pattern.compile("(?=.*[0-9])([0-9]*|[1-9][0-9]{0,2}([" + thousands + "' ])[0-9]{3}(?:\\2[0-9]{3})*"
                + otherGrouping + ")(?:" + mark + "([0-9]*))?");
    }

    private static Optional<BigDecimal> value(Pattern convention, String sign, String digits, String exponent) {
        Matcher parts = convention.matcher(digits);
        // Nobody groups the digits before an exponent.
        if (sign.length() > 1 || !parts.matches() || (!exponent.isEmpty() && parts.group(2) != null)) {
            return Optional.empty();
        }
        String whole = parts.group(1).replaceAll("[^0-9]", "");
        BigDecimal number = new BigDecimal(sign + "0" + whole + "." + Objects.toString(parts.group(3), "") + exponent);
        // Android's stripTrailingZeros leaves those of 0.
        return Optional.of(number.signum() == 0 ? BigDecimal.ZERO : number.stripTrailingZeros());
    }

    @Override
    public String toString() {
        return "Numeral[redacted]";
    }
}
