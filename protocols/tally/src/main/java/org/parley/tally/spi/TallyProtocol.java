package org.parley.tally.spi;

import static org.parley.tally.internal.Format.require;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.spi.EarlierVersions;
import org.parley.crypto.spi.Lists;
import org.parley.tally.internal.TallyRun;
import org.parley.tally.internal.TallyTerms;
import org.parley.tally.internal.UnprovenTallyProtocol;

/** The protocol {@code tally}. An input has one rank per line, and the run's size is the number of slots. */
public final class TallyProtocol implements Protocol<TallyProtocol.Outcome>, EarlierVersions {
    private static final Parameter<String> RULE = Parameter.choice(
                    "rule",
                    "min (fairest), sum (best overall), attendance (most people) or availability (2 is yes, 1 is if need be); sum by default",
                    List.of("min", "sum", "attendance", "availability"))
            .orElse("sum");
    private static final int BY_RULE = 0;
    private static final Parameter<Integer> LEVELS = Parameter.integer(
                    "levels", "the best rank; 5 by default, and 2 under availability", 1, TallyTerms.MAX_LEVELS)
            .orElse(BY_RULE);
    private static final Parameter<Optional<Set<Integer>>> OPTIONAL = Parameter.of(
                    "optional",
                    "the parties whose rank 0 rules out no slot, such as 2,3; by default none, and all under availability",
                    text -> Optional.of(numbers(text)))
            .orElse(Optional.empty());
    private static final int NO_QUORUM = 0;
    private static final Parameter<Integer> QUORUM = Parameter.integer(
                    "quorum",
                    "how many parties suffice to finish, with a dealt key; by default all must, and no key is dealt",
                    2,
                    TallyTerms.MAX_PEOPLE)
            .orElse(NO_QUORUM);
    private static final Parameter<Integer> KEYHOLDERS = Parameter.integer(
                    "keyholders",
                    "how many parties, from the first on, hold keys and finish; the others are guests, who only answer; by default all",
                    2,
                    TallyTerms.MAX_PEOPLE)
            .orElse(TallyTerms.MAX_PEOPLE);

    /** The verdict as a run's result. */
    public record Outcome(TallyResult verdict) implements Result {
        @Override
        public Map<String, @Nullable Object> fields() {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("score", verdict.score().isPresent() ? verdict.score().getAsInt() : null);
            verdict.yeses().ifPresent(yeses -> fields.put("yeses", yeses));
            fields.put("winners", verdict.winners());
            return fields;
        }
    }

    @Override
    public String name() {
        return "tally";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public Optional<Protocol<?>> earlier(int version) {
        return version == 1 ? Optional.of(new UnprovenTallyProtocol()) : Optional.empty();
    }

    @Override
    public String reveals(Setup setup) {
        return "Everyone learns the best score and the slots that have it, or that no slot suits, and nothing about the other slots."
                + (rule(setup) != TallyRule.AVAILABILITY
                        ? ""
                        : setup.parties() <= ProvenTally.MOST_ANSWERS_WITH_YESES
                                ? " The score is how many can come, and how many of them said yes."
                                : " The score is how many can come; with more than "
                                        + ProvenTally.MOST_ANSWERS_WITH_YESES + " parties, yeses break no ties.")
                + (setup.parties() == 2
                        ? " With two parties, that can tell each the other's rank for those slots."
                        : "")
                + (quorum(setup).isPresent()
                        ? " Any " + setup.get(QUORUM)
                                + " parties together, or the keyserver with one party, could read everyone's ranks."
                        : keyholders(setup) < setup.parties()
                                ? " Parties 1 to " + keyholders(setup)
                                        + " hold the keys: all of them together could read the other parties' ranks or mislead them about the result, but nobody can read theirs."
                                : " Even all other parties together learn no more about your ranks than the result implies.");
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(RULE, LEVELS, OPTIONAL, QUORUM, KEYHOLDERS);
    }

    @Override
    public int lineBytes(Setup setup) {
        return 16;
    }

    @Override
    public void checkSetup(Setup setup) {
        ProvenTally.checkLimits(
                rule(setup), levels(setup), setup.size(), setup.parties(), keyholders(setup), quorum(setup));
        if (quorum(setup).isPresent() && setup.get(KEYHOLDERS) < setup.parties()) {
            throw new BadInputException(
                    "With a quorum, every party holds a share of the key. Give a quorum or keyholders, not both.");
        }
        for (int party : optional(setup)) {
            if (party < 1 || party > setup.parties()) {
                throw new BadInputException(
                        "Party " + party + " cannot be optional: parties count from 1 to " + setup.parties() + ".");
            }
        }
        if (rule(setup) == TallyRule.MIN && !optional(setup).isEmpty()) {
            throw new BadInputException("The rule min takes no optional people. Use sum or attendance.");
        }
    }

    @Override
    public InputKind inputKind() {
        return InputKind.NUMBERS;
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        List<String> lines = input.lines();
        int levels = levels(setup);
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).matches("[0-9]{1,9}") || Integer.parseInt(lines.get(i)) > levels) {
                throw input.errorAt(i, "a rank must be a whole number from 0 to " + levels);
            }
        }
        if (lines.size() < setup.size()) {
            String complaint = "ends after " + lines.size() + " of " + setup.size()
                    + " ranks; write 0 for a slot that you can't make";
            throw lines.isEmpty()
                    ? new BadInputException("An input " + complaint + ".")
                    : input.errorAt(lines.size() - 1, complaint);
        }
    }

    @Override
    public Outcome run(Party party, Input input) {
        Setup setup = party.setup();
        Optional<byte[]> share = quorum(setup).isPresent()
                ? Optional.of(party.keyShare("elgamal", 256, setup.get(QUORUM)))
                : Optional.empty();
        ChainTerms terms = new ChainTerms(
                rule(setup),
                levels(setup),
                Lists.tabulate(setup.size(), slot -> slot + 1),
                share.map(DealtKey::of),
                party.salt());
        TallyRun run = new TallyRun(party, terms, keyholders(setup), optional(setup));
        return new Outcome(run.play(Lists.map(input.lines(), Integer::parseInt), share));
    }

    /** Under {@code availability} everyone is optional, unless the parameter names those who are. */
    public static Set<Integer> optional(Setup setup) {
        return setup.get(OPTIONAL)
                .orElseGet(() -> rule(setup) == TallyRule.AVAILABILITY ? new TreeSet<>(setup.everyone()) : Set.of());
    }

    /** The best rank. */
    public static int levels(Setup setup) {
        return setup.get(LEVELS) != BY_RULE ? setup.get(LEVELS) : rule(setup) == TallyRule.AVAILABILITY ? 2 : 5;
    }

    /** How many parties, from the first on, add a layer. */
    private static int keyholders(Setup setup) {
        return quorum(setup).isPresent() ? 0 : Math.min(setup.parties(), setup.get(KEYHOLDERS));
    }

    public static TallyRule rule(Setup setup) {
        return TallyRule.valueOf(setup.get(RULE).toUpperCase(Locale.ROOT));
    }

    public static OptionalInt quorum(Setup setup) {
        return setup.get(QUORUM) == NO_QUORUM ? OptionalInt.empty() : OptionalInt.of(setup.get(QUORUM));
    }

    private static Set<Integer> numbers(String text) {
        Set<Integer> numbers = new TreeSet<>();
        for (String number : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            require(number.trim().matches("[0-9]{1,9}"), "it must be party numbers with commas between them");
            numbers.add(Integer.parseInt(number.trim()));
        }
        return numbers;
    }
}
