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
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.crypto.spi.Lists;
import org.parley.tally.internal.StateHeader;
import org.parley.tally.internal.TallyTerms;
import org.parley.tally.spi.Tally.Verdict;

/** The protocol {@code tally}. An input has one rank per line, and the run's size is the number of slots. */
public final class TallyProtocol implements Protocol<TallyProtocol.Outcome> {
    private static final Parameter<String> RULE = Parameter.choice(
                    "rule",
                    "min (fairest), sum (best overall) or attendance (most people); sum by default",
                    List.of("min", "sum", "attendance"))
            .orElse("sum");
    public static final Parameter<Integer> LEVELS = Parameter.integer(
                    "levels", "the best rank; 5 by default", 1, TallyTerms.MAX_LEVELS)
            .orElse(5);
    private static final Parameter<Set<Integer>> OPTIONAL = Parameter.of(
                    "optional", "the parties whose rank 0 rules out no slot, such as 2,3", TallyProtocol::numbers)
            .orElse(Set.of());
    private static final int NO_QUORUM = 0;
    private static final Parameter<Integer> QUORUM = Parameter.integer(
                    "quorum",
                    "how many parties suffice to finish, with a dealt key; by default all must, and no key is dealt",
                    2,
                    TallyTerms.MAX_PEOPLE)
            .orElse(NO_QUORUM);

    /** What a party posts if the quorum was complete before its turn to finish. */
    private static final byte[] PASS = {};

    /** The verdict as a run's result. */
    public record Outcome(Verdict verdict) implements Result {
        @Override
        public Map<String, @Nullable Object> fields() {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("score", verdict.score().isPresent() ? verdict.score().getAsInt() : null);
            fields.put("winners", verdict.winners());
            return fields;
        }
    }

    @Override
    public String name() {
        return "tally";
    }

    @Override
    public String reveals(Setup setup) {
        return "Everyone learns the best score and the slots that have it, or that no slot suits, and nothing about the other slots."
                + (setup.parties() == 2
                        ? " With two parties, that can tell each the other's rank for those slots."
                        : "")
                + (quorum(setup).isPresent()
                        ? " Any " + setup.get(QUORUM)
                                + " parties together, or the keyserver with one party, could read everyone's ranks."
                        : " Even all other parties together learn no more about your ranks than the result implies.");
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(RULE, LEVELS, OPTIONAL, QUORUM);
    }

    @Override
    public int lineBytes(Setup setup) {
        return 16;
    }

    @Override
    public void checkSetup(Setup setup) {
        Tally.checkLimits(rule(setup), setup.get(LEVELS), setup.size(), setup.parties(), quorum(setup));
        for (int party : setup.get(OPTIONAL)) {
            if (party < 1 || party > setup.parties()) {
                throw new BadInputException(
                        "Party " + party + " cannot be optional: parties count from 1 to " + setup.parties() + ".");
            }
        }
        if (rule(setup) == TallyRule.MIN && !setup.get(OPTIONAL).isEmpty()) {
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
        int levels = setup.get(LEVELS);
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
        int people = setup.parties();
        OptionalInt quorum = quorum(setup);
        int needed = quorum.orElse(people);
        TallyDriver tally = new TallyDriver(rule(setup), setup.get(LEVELS), setup.size(), quorum, party.salt());
        Optional<byte[]> share = tally.keyShare(party::keyShare);

        party.progress("answering", 0, 2);
        byte[] secret = party.takeTurn(
                "answer",
                states(tally, header -> header.finished() == 0 && header.answered() < people),
                Codec.bytes(share.isPresent() ? 0 : Tally.SECRET_BYTES),
                previous -> tally.answer(
                        tally.positionOf(previous),
                        Lists.map(input.lines(), Integer::parseInt),
                        !setup.get(OPTIONAL).contains(party.index()),
                        share,
                        party::parallel));
        byte[] answers = party.stateAfter(
                people, "answer", states(tally, header -> header.finished() == 0 && header.answered() == people));

        party.progress("finishing", 1, 2);
        Codec<byte[]> finishes = blobs(state -> {
            if (state.length > 0 || needed == people) {
                check(
                        tally,
                        state,
                        header -> header.answered() == people && header.finished() > 0 && header.finished() < people);
            }
        });
        party.takeTurn("finish", finishes, Codec.bytes(0), previous -> {
            byte[] latest = previous.orElse(answers);
            return latest.length == 0 || tally.positionOf(Optional.of(latest)).finished() == needed
                    ? new Draft<>(PASS, new byte[0])
                    : tally.finish(tally.positionOf(Optional.of(latest)), share, () -> secret, party::parallel);
        });
        byte[] last = party.stateAfter(
                needed, "finish", states(tally, header -> header.answered() == people && header.isOpen()));
        party.progress("finishing", 2, 2);
        return new Outcome(tally.read(tally.positionOf(Optional.of(last))));
    }

    /** States are checked as they are received, where a fault can still be laid at its sender's door. */
    private static Codec<byte[]> states(TallyDriver tally, Predicate<StateHeader> inTurn) {
        return blobs(state -> check(tally, state, inTurn));
    }

    private static void check(TallyDriver tally, byte[] state, Predicate<StateHeader> inTurn) {
        require(inTurn.test(tally.inspect(state)), "its counts do not fit its turn");
    }

    /** A codec for a whole message. */
    private static Codec<byte[]> blobs(Consumer<byte[]> check) {
        return Codec.of((state, out) -> out.write(state, 0, state.length), in -> {
            byte[] state = new byte[in.remaining()];
            in.get(state);
            check.accept(state);
            return state;
        });
    }

    private static TallyRule rule(Setup setup) {
        return TallyRule.valueOf(setup.get(RULE).toUpperCase(Locale.ROOT));
    }

    private static OptionalInt quorum(Setup setup) {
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
