package org.parley.client.meeting.internal.state;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.parley.client.meeting.internal.state.DecisionProtocol.NextStep;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.wire.spi.Bytes;

/** The tally whose steps carry proofs. A step counts as its header says, until an objection to it is upheld. */
public final class ProvenTallyDecision extends TallyDecision {
    private static final Pattern LAYER_HASH = Pattern.compile("[0-9a-f]{" + 2 * ProvenTally.SECRET_BYTES + "}");

    /** The key of the entry with a step. It signs the step's place in the chain, and the layer that it adds. */
    public static String keyOf(Epoch epoch, NextStep step, Optional<Bytes> layerHash) {
        return epoch.job() + "/" + step.name().toLowerCase(Locale.ROOT) + "/"
                + epoch.chain().get().links().size()
                + layerHash.map(hash -> "/" + hash.hex()).orElse("");
    }

    /** Whether the seat's answer has to bring a layer with it. */
    public static boolean addsLayer(MeetingState state, Seat seat) {
        return !state.method().quorum().isPresent() && !state.epoch().hasLayerOf(seat) && !seat.isGuest();
    }

    @Override
    public boolean isBehind(MeetingState state, Seat seat) {
        return !state.epoch().chain().get().standingKeyOf(seat).equals(seat.answerKey());
    }

    @Override
    public boolean hasUsedAnswerOf(MeetingState state, Seat seat) {
        return state.epoch().hasEntered(seat) || state.epoch().hasLayerOf(seat);
    }

    @Override
    public boolean restartsForChangeBy(MeetingState state, Seat seat) {
        return state.epoch().chain().get().holdsVetoOf(seat.email());
    }

    @Override
    public boolean cannotDecryptWithout(Epoch epoch, Seat seat) {
        return epoch.hasLayerOf(seat);
    }

    @Override
    public boolean holdsKey(MeetingState state, Seat seat) {
        TallyChain.Link layer = state.epoch().chain().get().keyholders().get(seat.email());
        return !state.isBarred(seat)
                && (layer == null
                        ? holdsShare(state, seat)
                        : seat.isHeldBy(layer.origin().sender().id()));
    }

    @Override
    boolean hasToFinish(MeetingState state, Seat seat) {
        return state.epoch().hasLayerOf(seat)
                || (seat.answerKey().isPresent()
                        && !seat.isGuest()
                        && !state.epoch().hasEntered(seat));
    }

    @Override
    public Optional<NextStep> nextStep(MeetingState state, Seat seat) {
        Epoch epoch = state.epoch();
        if (state.phase() == Phase.CANCELLED || epoch.isConcluded() || state.isBarred(seat)) {
            return Optional.empty();
        } else if (!isBehind(state, seat)) {
            return Optional.of(NextStep.FINISH).filter(step -> mayFinish(state, seat));
        } else if (epoch.hasEntered(seat)) {
            // A guest who becomes a keyholder needs their layer on before the new answer goes in.
            return Optional.of(
                    mayEnter(state, seat) && !addsLayer(state, seat) && Guests.isGuarded(state, seat)
                            ? NextStep.CHANGE
                            : NextStep.WITHDRAW);
        } else if (!mayEnter(state, seat) || !Guests.isGuarded(state, seat)) {
            return Optional.empty();
        }
        boolean keyless = epoch.method().quorum().isPresent()
                && !epoch.chain().get().dealtKey().isPresent();
        return Optional.of(keyless ? NextStep.ANNOUNCE_KEY : NextStep.ENTER);
    }

    @Override
    public MeetingState afterStep(MeetingState state, Seat seat, EventOrigin origin) {
        if (!origin.sawAllBefore()) {
            return storedOutOfTurn(state, origin);
        }
        Epoch epoch = state.epoch();
        TallyChain chain = epoch.chain().get();
        Optional<Bytes> layerHash = Optional.of(
                        origin.key().substring(origin.key().lastIndexOf('/') + 1))
                .filter(hex -> LAYER_HASH.matcher(hex).matches())
                .map(Bytes::fromHex);
        return nextStep(state, seat)
                .filter(step -> step != NextStep.ANNOUNCE_KEY
                        && layerHash.isPresent() == (step == NextStep.ENTER && addsLayer(state, seat))
                        && keyOf(epoch, step, layerHash).equals(origin.key()))
                .map(step -> switch (step) {
                    case ENTER ->
                        chain.with(new TallyChain.Link(
                                new TallyAction.AddAnswer(
                                        seat.isRequired(epoch.method().rule()), layerHash.map(Bytes::toArray)),
                                origin,
                                seat.answer()));
                    case CHANGE ->
                        chain.with(new TallyChain.Link(new TallyAction.ChangeAnswer(), origin, seat.answer()));
                    case WITHDRAW -> chain.with(new TallyAction.WithdrawAnswer(), origin);
                    default -> chain.finishedIn(origin);
                })
                .map(longer -> state.with(epoch.with(longer)))
                .orElseGet(() ->
                        state.with(new Offence(origin.sender(), Offence.Kind.STEP_OUT_OF_TURN, origin.sequence())));
    }

    /** Only what no proof can settle is reported: that the dealt key is not the announced one. */
    @Override
    public boolean mayReport(MeetingState state, Seat seat, MeetingEvent event) {
        return event instanceof MeetingEvent.FailureReported
                && state.method().quorum().isPresent()
                && nextStep(state, seat).isPresent();
    }

    /** The state once a member has said which key was dealt. The first to say so counts. */
    static MeetingState afterAnnouncement(MeetingState state, Seat seat, TallyChain.AnnouncedKey key) {
        return state.nextStep(seat).equals(Optional.of(NextStep.ANNOUNCE_KEY))
                ? state.with(state.epoch().with(state.epoch().chain().get().with(key)))
                : state;
    }
}
