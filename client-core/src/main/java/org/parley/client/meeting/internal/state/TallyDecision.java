package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.parley.api.Protocols;
import org.parley.client.account.Contact;
import org.parley.client.account.internal.Contacts;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.Tally;

/** The tally: each person enters their answer, and after closing all of them, or a quorum, finish. */
public record TallyDecision() implements DecisionProtocol {
    private static final int MAX_LEVELS = 100;

    /** The method of a rerun after {@code first}, of whatever protocol, has found no slot. */
    public static Method forMostPeople(Method first) {
        return new Method(Method.TALLY, Rule.ATTENDANCE, first.levels(), first.quorum(), Map.of());
    }

    public static org.parley.tally.spi.TallyRule ruleOf(Method method) {
        return org.parley.tally.spi.TallyRule.valueOf(method.rule().name());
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
        Tally.checkLimits(ruleOf(method), levelsOf(method), slots, people, method.quorum());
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
        return levelsOf(method) > 1;
    }

    @Override
    public List<String> reveals(Method method) {
        return method.quorum().isPresent()
                ? List.of(Texts.get("reveals.quorum", method.quorum().getAsInt()), Texts.get("reveals.dealer"))
                : List.of();
    }

    @Override
    public boolean hasAnswerOf(MeetingState state, Seat seat) {
        return state.epoch().hasEntered(seat);
    }

    @Override
    public boolean hasUsedAnswerOf(MeetingState state, Seat seat) {
        return state.epoch().hasEntered(seat);
    }

    @Override
    public boolean stillNeeds(Epoch epoch, Seat seat) {
        return !(epoch.method().quorum().isPresent() ? epoch.hasEntered(seat) : epoch.hasFinished(seat));
    }

    /** With a quorum, those who declined may help, but are asked only if the others are too few. */
    @Override
    public List<Seat> yetToFinish(MeetingState state) {
        Epoch epoch = state.epoch();
        if (!epoch.method().quorum().isPresent()) {
            return state.seatsWhere(seat -> seat.answerKey().isPresent() && !epoch.hasFinished(seat));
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

    @Override
    public Optional<NextStep> nextStep(MeetingState state, Seat seat) {
        Epoch epoch = state.epoch();
        if (state.phase() != Phase.CANCELLED
                && !epoch.isConcluded()
                && seat.ownAnswer().isPresent()
                && seat.hasAnswered(state.slots())
                && !epoch.hasEntered(seat)
                && !epoch.awaitsConsentOf(seat)) {
            return Optional.of(NextStep.ENTER);
        }
        return !epoch.hasFinished(seat) && holdsKey(state, seat) && state.mayDecrypt()
                ? Optional.of(NextStep.FINISH)
                : Optional.empty();
    }

    @Override
    public MeetingState afterStep(MeetingState state, Seat seat, EventOrigin origin) {
        Epoch epoch = state.epoch();
        Contact sender = Contacts.of(origin.sender());
        if (!origin.sawAllBefore()) {
            return state.stoppedBy(Texts.get("step.out-of-turn", origin.sequence(), origin.key(), sender));
        }
        Optional<NextStep> step =
                nextStep(state, seat).filter(due -> due.keyIn(epoch).equals(origin.key()));
        if (!step.isPresent()) {
            // Skipping it would let its sender and the others go on from different states.
            return state.stoppedBy(Texts.get("step.not-theirs", sender, origin.sequence()));
        } else if (step.get() == NextStep.ENTER) {
            return state.with(epoch.enteredBy(seat, origin));
        }
        Epoch next = epoch.finishedBy(seat, origin);
        boolean last = next.steps().finishers().size()
                == epoch.method().quorum().orElse(epoch.steps().entered().size());
        return state.with(last ? next.concludedBy(origin, new MeetingEvent.ProtocolStep()) : next);
    }

    @Override
    public boolean mayReport(MeetingState state, Seat seat, MeetingEvent event) {
        return event instanceof MeetingEvent.FailureReported
                && (state.isFinishing()
                        ? holdsKey(state, seat)
                        : state.isBeforeClosing() && nextStep(state, seat).isPresent());
    }

    /** Whether the seat's account can help to decrypt. */
    static boolean holdsKey(MeetingState state, Seat seat) {
        return state.epoch().method().quorum().isPresent()
                ? !seat.isDropped()
                        && seat.holder()
                                .filter(person -> state.epoch().shareholders().contains(person.id()))
                                .isPresent()
                : seat.ownAnswer().isPresent();
    }
}
