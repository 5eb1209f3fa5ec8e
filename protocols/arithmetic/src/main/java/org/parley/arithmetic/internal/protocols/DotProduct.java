package org.parley.arithmetic.internal.protocols;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Secrets;

/** {@code dot-product}: Σ xᵢ·yᵢ of two parties' vectors, in fixed point modulo 2^64. */
public final class DotProduct implements Protocol<DotProduct.Value> {
    private static final Parameter<Integer> DECIMALS = Parameter.integer(
                    "decimals", "how many decimal places numbers may have (default 3); fewer allow larger ones", 0, 9)
            .orElse(3);

    /** If both vectors' squared lengths are below this, so is their product in magnitude (Cauchy and Schwarz). */
    private static final BigInteger MAX_SQUARED_LENGTH = ONE.shiftLeft(Long.SIZE - 1);

    /** The dot product, exactly. */
    public record Value(BigDecimal value) implements Result {
        @Override
        public Map<String, BigDecimal> fields() {
            return Map.of("value", value);
        }
    }

    @Override
    public String name() {
        return "dot-product";
    }

    @Override
    public String reveals(Setup setup) {
        return "Both learn the dot product of the two lists, and their length. That can give numbers away: a list with "
                + "only one entry other than 0 shows its owner the other's number in that place. "
                + "This holds if both run unmodified software.";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(DECIMALS, TwoPartyTerms.KEY_BITS);
    }

    @Override
    public InputKind inputKind() {
        return InputKind.NUMBERS;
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
        TwoPartyTerms.check(this, setup);
        if (setup.size() > TwoPartyTerms.MAX_PRODUCTS) {
            throw new BadInputException("dot-product takes at most " + TwoPartyTerms.MAX_PRODUCTS
                    + " numbers each, not " + setup.size() + ".");
        }
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        List<BigInteger> numbers = numbers(setup, input);
        if (numbers.size() != setup.size()) {
            throw input.error("both lists must have " + setup.size() + " numbers, but this one has " + numbers.size());
        }
        int decimals = setup.get(DECIMALS);
        BigInteger squaredLength = ZERO;
        for (int i = 0; i < numbers.size(); i++) {
            squaredLength = squaredLength.add(numbers.get(i).pow(2));
            if (squaredLength.compareTo(MAX_SQUARED_LENGTH) >= 0) {
                throw input.errorAt(
                        i,
                        "too large, and could overflow; the squares of a list may add up to 9.2e" + (18 - 2 * decimals)
                                + (decimals == 0 ? "" : ", or more in a run with --param decimals=" + (decimals - 1)));
            }
        }
    }

    @Override
    public Value run(Party party, Input input) {
        Setup setup = party.setup();
        Arithmetic engine = TwoPartyTerms.start(this, party);
        engine.prepare(setup.size());
        List<Secrets> vectors = engine.input(setup.everyone(), setup.size(), numbers(setup, input));
        BigInteger product = engine.open(
                        engine.multiply(vectors.get(0), vectors.get(1)).sum())
                .get(0);
        return new Value(PlainNumbers.plain(new BigDecimal(product, 2 * setup.get(DECIMALS))));
    }

    private static List<BigInteger> numbers(Setup setup, Input input) {
        return PlainNumbers.scaled(
                input, setup.get(DECIMALS), "round it, or start a run with a higher --param decimals");
    }
}
