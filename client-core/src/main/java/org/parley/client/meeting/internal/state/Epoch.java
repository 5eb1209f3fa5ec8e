package org.parley.client.meeting.internal.state;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;

/**
 * One attempt at a meeting's result. Whatever changes the answers that go in starts another.
 *
 * @param number the sequence number of the entry that began it, plus {@link Losses#skipped}
 * @param shareholders with a quorum, the accounts that its key is dealt to, in order
 * @param conclusion the entry that settles it: the tally's last finish, or a report of the result or a failure
 * @param pick the choice among tied winners
 */
public record Epoch(
        long number,
        Method method,
        List<UserId> shareholders,
        RerunConsent consent,
        TakenSteps steps,
        Optional<Conclusion> conclusion,
        Optional<Slot> pick) {
    /** The entry that has settled an epoch. */
    public record Conclusion(EventOrigin origin, MeetingEvent event) {}

    /**
     * Who has to agree to an epoch.
     *
     * @param needed those whose answers went into an earlier closing that was revealed
     * @param fallback the epoch that stands again if one of them turns this one down
     */
    public record RerunConsent(Set<Email> needed, Set<Email> given, Optional<Epoch> fallback) {
        static final RerunConsent NONE = new RerunConsent(Set.of(), Set.of(), Optional.empty());
    }

    /**
     * What the deciding protocol has done in an epoch.
     *
     * @param entered in the tally, the entry that put in each seat's answer
     * @param finishers who has helped to decrypt: in the tally by their finish, in MPROS by any step
     * @param latest in the tally, the entry with the latest state
     */
    public record TakenSteps(Map<Email, EventOrigin> entered, Set<Email> finishers, Optional<EventOrigin> latest) {
        static final TakenSteps NONE = new TakenSteps(Map.of(), Set.of(), Optional.empty());
    }

    static Epoch of(long number, Method method, List<UserId> shareholders, RerunConsent consent) {
        return new Epoch(number, method, shareholders, consent, TakenSteps.NONE, Optional.empty(), Optional.empty());
    }

    public DecisionProtocol protocol() {
        return DecisionProtocol.of(method);
    }

    /** What the keys of this epoch's steps start with. */
    public String job() {
        return protocol().name() + "/" + number;
    }

    public boolean isConcluded() {
        return conclusion.isPresent();
    }

    boolean isRevealed() {
        return !steps.finishers().isEmpty();
    }

    boolean hasEntered(Seat seat) {
        return steps.entered().containsKey(seat.email());
    }

    boolean hasFinished(Seat seat) {
        return steps.finishers().contains(seat.email());
    }

    boolean lacksConsent() {
        return !consent.given().containsAll(consent.needed());
    }

    boolean awaitsConsentOf(Seat seat) {
        return consent.needed().contains(seat.email()) && !consent.given().contains(seat.email());
    }

    boolean mayBeRefusedBy(Seat seat) {
        return lacksConsent() && consent.needed().contains(seat.email());
    }

    /** Whether this is a rerun that cannot be finished without {@code seat}, and so ends if they go. */
    boolean isRerunHeldUpBy(Seat seat) {
        return consent.needed().contains(seat.email()) && stillNeeds(seat) && staysSealedWithout(seat);
    }

    boolean stillNeeds(Seat seat) {
        return !isConcluded() && protocol().stillNeeds(this, seat);
    }

    /** Whether a result with the answer of {@code seat} is known, or may become so. */
    boolean binds(Seat seat) {
        return isConcluded() || consent.needed().contains(seat.email()) || !staysSealedWithout(seat);
    }

    /** The result stays unreadable while nobody has helped to decrypt, or while this seat's part of the key is needed and unused. */
    private boolean staysSealedWithout(Seat seat) {
        return !isRevealed() || (!method.quorum().isPresent() && !hasFinished(seat));
    }

    /** The same terms from the start. Consent is asked for anew. */
    Epoch again(long nextNumber) {
        return of(nextNumber, method, shareholders, new RerunConsent(consent.needed(), Set.of(), consent.fallback()));
    }

    Epoch dealtTo(List<UserId> accounts) {
        return new Epoch(number, method, accounts, consent, steps, conclusion, pick);
    }

    Epoch agreedBy(Seat seat) {
        RerunConsent next = new RerunConsent(
                consent.needed(), Copies.with(consent.given(), List.of(seat.email())), consent.fallback());
        return new Epoch(number, method, shareholders, next, steps, conclusion, pick);
    }

    Epoch enteredBy(Seat seat, EventOrigin origin) {
        TakenSteps next = new TakenSteps(
                Copies.with(steps.entered(), seat.email(), origin), steps.finishers(), Optional.of(origin));
        return new Epoch(number, method, shareholders, consent, next, conclusion, pick);
    }

    Epoch finishedBy(Seat seat, EventOrigin origin) {
        TakenSteps next = new TakenSteps(
                steps.entered(), Copies.with(steps.finishers(), List.of(seat.email())), Optional.of(origin));
        return new Epoch(number, method, shareholders, consent, next, conclusion, pick);
    }

    Epoch concludedBy(EventOrigin origin, MeetingEvent event) {
        return new Epoch(
                number, method, shareholders, consent, steps, Optional.of(new Conclusion(origin, event)), pick);
    }

    Epoch picking(Slot slot) {
        return new Epoch(number, method, shareholders, consent, steps, conclusion, Optional.of(slot));
    }
}
