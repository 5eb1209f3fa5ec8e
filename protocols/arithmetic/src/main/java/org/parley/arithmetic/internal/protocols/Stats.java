package org.parley.arithmetic.internal.protocols;

import static java.math.BigInteger.ONE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.arithmetic.internal.orlandi.Moments;

/** {@code stats}: the sum, mean and variance of everyone's numbers, safe against parties who cheat. */
public final class Stats implements Protocol<Stats.Summary> {
    static final int DECIMALS = 9;

    /** Every number is below 10^18 in magnitude. */
    static final BigInteger BOUND = BigInteger.TEN.pow(18 + DECIMALS).subtract(ONE);

    /** Everyone checks everyone's proof, so the work grows with the square of this. */
    private static final int MAX_PARTIES = 100;

    private static final int SIGNIFICANT_DIGITS = 17;

    /** The variance is that of the population. */
    public record Summary(BigDecimal sum, BigDecimal mean, BigDecimal variance) implements Result {
        @Override
        public Map<String, BigDecimal> fields() {
            Map<String, BigDecimal> fields = new LinkedHashMap<>();
            fields.put("sum", sum);
            fields.put("mean", mean);
            fields.put("variance", variance);
            return fields;
        }
    }

    @Override
    public String name() {
        return "stats";
    }

    @Override
    public String reveals(Setup setup) {
        String implied = switch (setup.parties()) {
            case 2 ->
                "With two parties, each can work out the other's count, sum and variance, and so a list of one or two numbers.";
            case 3 -> "If each of the three has one number, each can work out the other two, but not whose is which.";
            default ->
                "Parties who pool what they know learn the same about the others' numbers; if only two numbers are left, that gives both away.";
        };
        return "Everyone learns the count, sum, mean and variance of all numbers together. " + implied
                + " A party with modified software learns no more, and can only enter other numbers or stop the run."
                + " Everyone, and the relay, sees that nobody has more than " + setup.size()
                + " numbers; by default that is a round number well above the starter's count.";
    }

    @Override
    public InputKind inputKind() {
        return InputKind.NUMBERS;
    }

    @Override
    public boolean roundsSizeUp(Setup setup) {
        return true;
    }

    @Override
    public int lineBytes(Setup setup) {
        return PlainNumbers.LINE_BYTES;
    }

    @Override
    public Input normalize(Input input) {
        return PlainNumbers.normalize(input);
    }

    @Override
    public void checkSetup(Setup setup) {
        if (setup.parties() > MAX_PARTIES) {
            throw new BadInputException(
                    "stats takes at most " + MAX_PARTIES + " parties, not " + setup.parties() + ".");
        }
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        numbers(input);
    }

    @Override
    public boolean mayReveal(Setup setup, String step) {
        return step.startsWith(name() + Moments.OPENING);
    }

    @Override
    public Summary run(Party party, Input input) {
        Moments all =
                Moments.of(numbers(input)).total(party, name(), party.setup().size(), BOUND);
        BigDecimal sum = new BigDecimal(all.sum(), DECIMALS);
        BigDecimal count = new BigDecimal(all.count());
        return new Summary(
                PlainNumbers.plain(sum),
                quotient(sum, count),
                quotient(new BigDecimal(all.spread(), 2 * DECIMALS), count.pow(2)));
    }

    private static List<BigInteger> numbers(Input input) {
        List<BigInteger> numbers = PlainNumbers.scaled(input, DECIMALS, "round it");
        for (int i = 0; i < numbers.size(); i++) {
            if (numbers.get(i).abs().compareTo(BOUND) > 0) {
                throw input.errorAt(
                        i, "too large, and could overflow; a number may have 18 digits before its decimal mark");
            }
        }
        return numbers;
    }

    /** Exact if it ends, and else rounded, but never before the inputs' last decimal place. */
    private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        try {
            return PlainNumbers.plain(dividend.divide(divisor));
        } catch (ArithmeticException endless) {
            int scale = dividend.divide(divisor, new MathContext(SIGNIFICANT_DIGITS))
                    .scale();
            return PlainNumbers.plain(dividend.divide(divisor, Math.max(DECIMALS, scale), RoundingMode.HALF_EVEN));
        }
    }
}
