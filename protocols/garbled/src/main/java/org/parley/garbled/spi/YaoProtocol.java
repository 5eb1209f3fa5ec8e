package org.parley.garbled.spi;

import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.garbled.Circuit;
import org.parley.garbled.Garbled;
import org.parley.garbled.Yao;

/** {@code yao}: two parties compute a circuit. Its inputs go to them in turn: the first to party 1, the second to 2. */
public final class YaoProtocol implements Protocol<YaoProtocol.Outputs> {
    public static final Parameter<String> CIRCUIT = Parameter.of(
            "circuit", "the text of a circuit in Bristol Fashion; give its file with --circuit", text -> text);

    private static final int MAX_INPUTS = 1000;
    private static final Pattern HEX = Pattern.compile("(?:0[xX])?([0-9a-fA-F]+)");

    /** Each output in hexadecimal, with all its digits. */
    public record Outputs(List<String> outputs) implements Result {
        @Override
        public Map<String, List<String>> fields() {
            return Map.of("outputs", outputs);
        }
    }

    @Override
    public String name() {
        return "yao";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(CIRCUIT);
    }

    @Override
    public String reveals(Setup setup) {
        String digest = HexFormat.of()
                .formatHex(new Hash("circuit")
                        .add(setup.get(CIRCUIT).getBytes(UTF_8))
                        .finish());
        return "Both of you learn every output of the circuit " + digest
                + ". A circuit can output an input, so use only one that you trust. A modified client can learn your input.";
    }

    /** Twice the digits of the widest input, which leaves room for a prefix and leading zeros. */
    @Override
    public int lineBytes(Setup setup) {
        return 255 + Collections.max(circuit(setup).inputBits()) / 2;
    }

    /** Digits may be grouped, as tools print keys. */
    @Override
    public Input normalize(Input input) {
        return input.rewrite(i -> input.lines().get(i).replaceAll("(?<=\\p{XDigit})[\\h:_](?=\\p{XDigit})", ""));
    }

    @Override
    public void checkSetup(Setup setup) {
        if (setup.parties() != 2) {
            throw new BadInputException("yao takes exactly two parties, not " + setup.parties() + ".");
        }
        List<Integer> widths = circuit(setup).inputBits();
        if (widths.size() > MAX_INPUTS || Collections.max(widths) > YaoSide.MAX_BITS) {
            throw new BadInputException(
                    "yao takes at most " + MAX_INPUTS + " inputs of " + YaoSide.MAX_BITS + " bits each.");
        }
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        // Which party this is shows only in the run, so an input passes here if it suits either.
        Circuit circuit = circuit(setup);
        try {
            numbers(circuit, 2, input);
        } catch (BadInputException e) {
            numbers(circuit, 1, input);
        }
    }

    @Override
    public Outputs run(Party party, Input input) {
        Circuit circuit = circuit(party.setup());
        Iterator<BigInteger> mine = numbers(circuit, party.index(), input).iterator();
        Yao yao = Yao.start(party, "yao", 1, 2);
        List<Garbled> inputs = Lists.tabulate(circuit.inputBits().size(), i -> {
            int owner = 1 + i % 2;
            return yao.input(owner, circuit.inputBits().get(i), owner == party.index() ? mine.next() : ZERO);
        });
        List<BigInteger> outputs = yao.open(yao.apply(circuit, inputs));
        List<Integer> widths = circuit.outputBits();
        return new Outputs(Lists.tabulate(outputs.size(), i -> {
            String digits = outputs.get(i).toString(16);
            return "0".repeat((widths.get(i) + 3) / 4 - digits.length()) + digits;
        }));
    }

    /** The numbers that a party brings, or a {@link BadInputException} if they are not what the circuit takes of it. */
    public static List<BigInteger> numbers(Circuit circuit, int party, Input input) {
        int count = (circuit.inputBits().size() + 2 - party) / 2;
        if (input.lines().size() != count) {
            throw input.error("the circuit takes " + count + " of its inputs from party " + party
                    + ", one hexadecimal number on each line, but there are "
                    + input.lines().size());
        }
        return Lists.tabulate(count, i -> {
            try {
                return number(input.lines().get(i), circuit.inputBits().get(2 * i + party - 1));
            } catch (IllegalArgumentException e) {
                throw input.errorAt(i, String.valueOf(e.getMessage()));
            }
        });
    }

    /** Reads a hexadecimal number, or throws an {@link IllegalArgumentException} that does not quote it. */
    public static BigInteger number(String text, int bits) {
        Matcher hex = HEX.matcher(text);
        if (!hex.matches()) {
            throw new IllegalArgumentException("not a hexadecimal number");
        }
        String digits = hex.group(1).replaceFirst("^0+(?=.)", "");
        if (digits.length() > bits / 4 + 1 || new BigInteger(digits, 16).bitLength() > bits) {
            throw new IllegalArgumentException("more than the " + bits + " bits that the circuit takes here");
        }
        return new BigInteger(digits, 16);
    }

    private static Circuit circuit(Setup setup) {
        return Circuit.fromBristol("The parameter circuit", setup.get(CIRCUIT));
    }
}
