package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.api.Parameter;
import org.parley.api.Setup;
import org.parley.crypto.Costs;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.JointKeys;
import org.parley.multiset.internal.formula.Matching;

/** The parameters that all multiset protocols share, checked against each other. */
public record Settings(
        int parties,
        Cryptosystem cryptosystem,
        int keyBits,
        int colluders,
        boolean literal,
        Matching matching,
        int version) {
    private static final Parameter<Cryptosystem> CRYPTOSYSTEM = Parameter.of(
                    "cryptosystem", "elgamal (the default), paillier, or one that was plugged in", Cryptosystems::named)
            .orElseGet(setup -> Cryptosystems.named("elgamal"));
    private static final Parameter<Integer> KEY_BITS = Parameter.integer(
                    "key-bits", "the key size; by default 256 for elgamal and 2048 for paillier", 1, Short.MAX_VALUE)
            .orElseGet(setup -> setup.get(CRYPTOSYSTEM).defaultKeyBits());
    private static final Parameter<Integer> COLLUDERS = Parameter.integer(
                    "colluders",
                    "how many parties may pool what they see and still learn nothing; by default all but one",
                    1,
                    999)
            .orElseGet(setup -> setup.parties() - 1);
    private static final Parameter<Boolean> INSECURE =
            Parameter.flag("insecure", "allows a key that is too short to be safe, to compare with published figures");
    private static final Parameter<String> EVALUATOR = Parameter.choice(
                    "evaluator",
                    "planned (the default), or literal for the far slower textbook formulas",
                    List.of("planned", "literal"))
            .orElse("planned");

    private static final Parameter<String> VERSION = Parameter.choice(
                    "plan-version",
                    "2 (the default); 1 is how release 1.0.0 computed, with a dealt key and without tables or bins",
                    List.of("1", "2"))
            .withChangedDefault("2", "1");

    public static final List<Parameter<?>> PARAMETERS =
            List.of(CRYPTOSYSTEM, KEY_BITS, COLLUDERS, INSECURE, EVALUATOR, Matching.PARAMETER, VERSION);

    public static Settings of(Setup setup) {
        Cryptosystem system = setup.get(CRYPTOSYSTEM);
        int keyBits = setup.get(KEY_BITS);
        int colluders = setup.get(COLLUDERS);
        if (!system.keySizes().contains(keyBits)) {
            throw new BadInputException("Bad value for key-bits: " + system.name() + " has keys of "
                    + system.keySizes().stream().map(String::valueOf).collect(joining(" or ")) + " bits.");
        }
        if (system.isInsecure(keyBits) && !setup.get(INSECURE)) {
            throw new BadInputException(
                    system.name() + " with " + keyBits + " bits is insecure. Use " + system.defaultKeyBits()
                            + " bits, or set the parameter insecure=true to compare with published figures.");
        }
        if (colluders >= setup.parties()) {
            throw new BadInputException("Bad value for colluders: among " + setup.parties()
                    + " parties it must be from 1 to " + (setup.parties() - 1) + ".");
        }
        return new Settings(
                setup.parties(),
                system,
                keyBits,
                colluders,
                setup.get(EVALUATOR).equals("literal"),
                Matching.of(setup),
                Integer.parseInt(setup.get(VERSION)));
    }

    /** The same run with the default cryptosystem and evaluator. */
    public static Setup fastest(Setup setup) {
        Map<String, String> parameters = new HashMap<>(setup.parameters());
        Stream.of(CRYPTOSYSTEM, KEY_BITS, EVALUATOR).forEach(parameter -> parameters.remove(parameter.name()));
        return new Setup(setup.parties(), setup.size(), parameters);
    }

    /** The c + 1 parties who randomise, shuffle and decrypt. At least one of them is outside any coalition of c. */
    public List<Integer> committee() {
        return IntStream.rangeClosed(1, colluders + 1).boxed().collect(toList());
    }

    List<Integer> everyone() {
        return IntStream.rangeClosed(1, parties).boxed().collect(toList());
    }

    /** The c parties who blind and decrypt for a reader. At least one of them is outside any coalition with the reader. */
    public List<Integer> helpersOf(int reader) {
        return committee().stream()
                .filter(party -> party != reader)
                .limit(colluders)
                .collect(toList());
    }

    /** How the parties make the key, unless the keyserver deals it. */
    public Optional<JointKeys> jointKeys() {
        return version > 1 && colluders == parties - 1 ? cryptosystem.jointKeys(keyBits) : Optional.empty();
    }

    Prices prices() {
        return version > 1 ? Prices.of(costs(), !jointKeys().isPresent()) : Prices.VERSION_1;
    }

    public Costs costs() {
        return cryptosystem.costs(keyBits);
    }
}
