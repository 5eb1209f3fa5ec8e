package org.parley.client.meeting.internal.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.api.Protocols;
import org.parley.api.Setup;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.internal.state.DecisionProtocol.NextStep;
import org.parley.client.text.spi.Texts;

/**
 * An MPROS protocol, run after closing among those who have answered.
 *
 * @param firstFormat whether the meeting is of format 1, whose key is always dealt
 */
record MprosDecision(boolean firstFormat) implements DecisionProtocol {
    /** Not {@code colluders}: dropping someone unasked is safe only while every share is needed. */
    private static final Set<String> PARAMETERS = Set.of("cryptosystem", "key-bits");

    @Override
    public String name() {
        return "mpros";
    }

    @Override
    public void checkLimits(Method method, int slots, int people, Protocols protocols) {
        Texts.require(
                Method.MPROS.contains(method.protocol()),
                "method.unknown",
                method.protocol(),
                String.join(", ", Method.MPROS));
        Texts.require(
                method.rule() == Method.mpros(method.protocol(), Map.of()).rule(), "method.rule", method.protocol());
        Texts.require(!method.quorum().isPresent(), "quorum.mpros");
        Texts.require(method.keyholders() == Method.EVERYONE && method.fallbacks() == 0, "method.tally-only");
        Texts.require(PARAMETERS.containsAll(method.parameters().keySet()), "method.parameters");
        new Setup(Math.max(2, people), slots, method.parameters()).check(protocols.named(method.protocol()));
    }

    @Override
    public void checkOptionalPeople(Method method) {
        throw new InvalidMeetingException(
                InvalidMeetingException.Part.PEOPLE, Texts.get("optional.mpros", method.protocol()));
    }

    @Override
    public boolean allowsTies() {
        return false;
    }

    @Override
    public boolean isRanked(Method method) {
        return true;
    }

    @Override
    public List<String> reveals(Method method) {
        List<String> sentences = new ArrayList<>();
        if (method.protocol().endsWith("-rb")) {
            sentences.add(Texts.get("reveals.ranks"));
        }
        if (firstFormat
                || !method.parameters()
                        .getOrDefault("cryptosystem", "elgamal")
                        .trim()
                        .equals("elgamal")) {
            sentences.add(Texts.get("reveals.dealer"));
        }
        return sentences;
    }

    @Override
    public boolean isBehind(MeetingState state, Seat seat) {
        return seat.answerKey().isPresent() && !seat.hasAnswered(state.slots());
    }

    @Override
    public boolean cannotDecryptWithout(Epoch epoch, Seat seat) {
        return true;
    }

    @Override
    public boolean holdsKey(MeetingState state, Seat seat) {
        return seat.ownAnswer().isPresent();
    }

    @Override
    public boolean hasUsedAnswerOf(MeetingState state, Seat seat) {
        return seat.answer().isPresent()
                && state.phase() == Phase.CLOSED
                && state.seatsWhere(state::isMissingFromEpoch).isEmpty();
    }

    @Override
    public boolean stillNeeds(Epoch epoch, Seat seat) {
        return true;
    }

    @Override
    public List<Seat> yetToFinish(MeetingState state) {
        return state.seatsWhere(seat -> seat.answerKey().isPresent());
    }

    @Override
    public Optional<NextStep> nextStep(MeetingState state, Seat seat) {
        return seat.ownAnswer().isPresent() && state.mayDecrypt() ? Optional.of(NextStep.PLAY) : Optional.empty();
    }

    @Override
    public MeetingState afterStep(MeetingState state, Seat seat, EventOrigin origin) {
        return state.with(state.epoch().finishedBy(seat));
    }

    @Override
    public boolean mayReport(MeetingState state, Seat seat, MeetingEvent event) {
        return (event instanceof MeetingEvent.ResultReported || event instanceof MeetingEvent.FailureReported)
                && state.isFinishing()
                && seat.answer().isPresent();
    }
}
