package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.parley.api.Protocols;
import org.parley.client.account.internal.Contacts;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyRule;

/** The tally: each person enters their answer, and after closing those who hold its key, or a quorum, finish. */
public abstract sealed class TallyDecision implements DecisionProtocol
        permits ProvenTallyDecision, UnprovenTallyDecision {
    private static final int MAX_LEVELS = 100;

    /** The method of a rerun after {@code first}, of whatever protocol, has found no slot. */
    public static Method forMostPeople(Method first) {
        return new Method(
                Method.TALLY,
                Rule.ATTENDANCE,
                first.levels(),
                first.quorum(),
                Map.of(),
                first.keyholders(),
                first.fallbacks());
    }

    /** In either format. */
    public static boolean isKeyOfFinish(String key) {
        return key.matches(Method.TALLY + "/[0-9]+/finish(/[0-9]+)?");
    }

    public static TallyRule ruleOf(Method method) {
        return TallyRule.valueOf(method.rule().name());
    }

    /** Counting heads needs no more than "can come". */
    public static int levelsOf(Method method) {
        return method.rule() == Rule.ATTENDANCE ? 1 : method.levels();
    }

    @Override
    public String name() {
        return Method.TALLY;
    }

    @Override
    public void checkLimits(Method method, int slots, int people, Protocols protocols) {
        Texts.require(method.levels() >= 1 && levelsOf(method) <= MAX_LEVELS, "method.levels", MAX_LEVELS);
        Texts.require(method.parameters().isEmpty(), "method.keys");
        Texts.require(method.keyholders() >= 2, "method.keyholders");
        Texts.require(
                method.fallbacks() >= 0 && method.fallbacks() <= Method.MOST_FALLBACKS,
                "method.fallbacks",
                Method.MOST_FALLBACKS);
        ProvenTally.checkLimits(
                ruleOf(method),
                levelsOf(method),
                slots,
                people,
                Math.min(method.keyholders(), people),
                method.quorum());
    }

    @Override
    public void checkOptionalPeople(Method method) {
        ProposalChecks.require(method.rule() != Rule.MIN, InvalidMeetingException.Part.PEOPLE, "optional.min");
    }

    @Override
    public boolean allowsTies() {
        return true;
    }

    @Override
    public boolean isRanked(Method method) {
        return method.rule() != Rule.AVAILABILITY && levelsOf(method) > 1;
    }

    @Override
    public List<String> reveals(Method method) {
        if (method.quorum().isPresent()) {
            return List.of(Texts.get("reveals.quorum", method.quorum().getAsInt()), Texts.get("reveals.dealer"));
        }
        return method.keyholders() == Method.EVERYONE
                ? List.of()
                : List.of(Texts.get("reveals.guests", method.keyholders()));
    }

    @Override
    public boolean stillNeeds(Epoch epoch, Seat seat) {
        return cannotDecryptWithout(epoch, seat) ? !epoch.hasFinished(seat) : !epoch.hasEntered(seat);
    }

    /** With a quorum, those who declined may help, but are asked only if the others are too few. */
    @Override
    public List<Seat> yetToFinish(MeetingState state) {
        Epoch epoch = state.epoch();
        if (!epoch.method().quorum().isPresent()) {
            return state.seatsWhere(seat -> hasToFinish(state, seat) && !epoch.hasFinished(seat));
        }
        List<Seat> able = state.seatsWhere(seat -> holdsKey(state, seat) && !epoch.hasFinished(seat));
        int lacking =
                epoch.method().quorum().getAsInt() - epoch.steps().finishers().size();
        return Stream.<Predicate<Seat>>of(
                        seat -> seat.isActive() && !state.isVacant(seat), seat -> !state.isVacant(seat))
                .map(asked -> able.stream().filter(asked).collect(toList()))
                .filter(asked -> asked.size() >= lacking)
                .findFirst()
                .orElse(able);
    }

    /** Without a quorum: whether the seat has a layer in the key, or is going to add one. */
    abstract boolean hasToFinish(MeetingState state, Seat seat);

    static boolean holdsShare(MeetingState state, Seat seat) {
        return !seat.isDropped()
                && seat.holder()
                        .filter(person -> state.epoch().shareholders().contains(person.id()))
                        .isPresent();
    }

    /** Whether the seat has an answer to all slots that may go into the epoch now. */
    static boolean mayEnter(MeetingState state, Seat seat) {
        return state.phase() != Phase.CANCELLED
                && !state.epoch().isConcluded()
                && seat.ownAnswer().isPresent()
                && seat.hasAnswered(state.slots())
                && !state.epoch().awaitsConsentOf(seat);
    }

    boolean mayFinish(MeetingState state, Seat seat) {
        return !state.epoch().hasFinished(seat) && holdsKey(state, seat) && state.mayDecrypt();
    }

    static MeetingState storedOutOfTurn(MeetingState state, EventOrigin origin) {
        return state.stoppedBy(
                Texts.get("step.out-of-turn", origin.sequence(), origin.key(), Contacts.of(origin.sender())));
    }
}
