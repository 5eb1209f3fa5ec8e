package org.parley.client.meeting.internal.state;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;

/** The part of the reducer that finds when a tally's closing needs consent, because another was revealed before it. */
public final class SecondResults {
    private SecondResults() {}

    /** The keyholders without whom the epoch's first closing cannot be read. */
    public static Set<Email> sealedBy(Epoch epoch) {
        return epoch.chain()
                .filter(chain -> chain.fallbacksUsed() == 0)
                .map(chain -> Copies.without(
                        Set.copyOf(chain.keyholders().keySet()), epoch.steps().finishers()))
                .orElse(Set.of());
    }

    /** The consent record once the epoch is given up. */
    static EpochConsent afterAbandoning(Epoch epoch) {
        return epoch.isRevealed() && epoch.method().isTally() && epoch.chain().isPresent()
                ? epoch.consent().abandoning(closingOf(epoch, epoch.chain().get()))
                : epoch.consent();
    }

    /** Moves a tally of format 1 to an epoch with proofs. Nothing shows that its answers are the old ones, so a revealed one needs consent. */
    static MeetingState upgrade(MeetingState state, EventOrigin origin) {
        Epoch old = state.epoch();
        EpochConsent consent = old.consent();
        if (old.isRevealed() || state.losses().revealed()) {
            consent = consent.restarted()
                    .abandoning(new RevealedClosing(
                            Bytes.EMPTY,
                            answerKeys(state),
                            old.method().quorum().isPresent() || state.losses().revealed()
                                    ? Set.of()
                                    : Copies.without(
                                            Set.copyOf(answerKeys(state).keySet()),
                                            old.steps().finishers())));
        }
        MeetingState next = state.restartedAt(origin);
        return next.with(next.epoch().with(consent).with(TallyChain.over(state.slots())));
    }

    /** Asks for the consent that a closing needs, as soon as there is one. */
    static MeetingState askIfNeeded(MeetingState state) {
        Epoch epoch = state.epoch();
        if (!state.isFinishing()
                || epoch.consent().abandoned().isEmpty()
                || !epoch.consent().needed().isEmpty()
                || epoch.isRevealed()) {
            return state;
        }
        Set<Email> needed = new RevealedClosing(
                        RevealedClosing.termsOf(state.method(), state.slots()), answerKeys(state), Set.of())
                .needsConsentAfter(epoch.consent().abandoned());
        return needed.isEmpty() ? state : state.with(epoch.with(epoch.consent().askedOf(needed)));
    }

    /** A finisher's device knows of a revealed closing that the log does not show. */
    static MeetingState askedBy(MeetingState state, Seat seat, Set<Email> people) {
        Epoch epoch = state.epoch();
        return state.nextStep(seat).equals(Optional.of(DecisionProtocol.NextStep.FINISH))
                ? state.with(epoch.with(epoch.consent()
                        .askedOf(Copies.with(people, answerKeys(state).keySet()))))
                : state;
    }

    private static RevealedClosing closingOf(Epoch epoch, TallyChain chain) {
        Map<Email, String> answers = new LinkedHashMap<>();
        chain.standing()
                .forEach((person, link) ->
                        answers.put(person, link.answer().get().origin().key()));
        return new RevealedClosing(RevealedClosing.termsOf(epoch.method(), chain.slots()), answers, sealedBy(epoch));
    }

    private static Map<Email, String> answerKeys(MeetingState state) {
        Map<Email, String> keys = new LinkedHashMap<>();
        state.seats().values().forEach(seat -> seat.answerKey().ifPresent(key -> keys.put(seat.email(), key)));
        return keys;
    }
}
