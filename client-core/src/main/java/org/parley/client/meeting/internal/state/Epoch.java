package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * One attempt at a meeting's result. A change of the answers that the protocol cannot make in place starts another.
 *
 * @param number the sequence number of the entry that began it, plus {@link Losses#skipped}
 * @param shareholders with a quorum, the accounts that its key is dealt to, in order
 * @param chain the tally's proven steps; absent in format 1
 * @param conclusion the entry that settles it: the tally's last finish, or a report of the result or a failure
 * @param pick the latest choice among tied winners; a fallback keeps it, though it cannot win again
 */
public record Epoch(
        long number,
        Method method,
        List<UserId> shareholders,
        EpochConsent consent,
        Optional<TallyChain> chain,
        TakenSteps steps,
        Optional<Conclusion> conclusion,
        Optional<Slot> pick) {
    /** The entry that has settled an epoch. */
    public record Conclusion(EventOrigin origin, MeetingEvent event) {}

    /**
     * What the deciding protocol has done in an epoch.
     *
     * @param entered in the tally, whose answers are in
     * @param finishers who has helped to decrypt: in the tally by a finish of the latest closing, in MPROS by any step
     */
    public record TakenSteps(Set<Email> entered, Set<Email> finishers) {
        static final TakenSteps NONE = new TakenSteps(Set.of(), Set.of());
    }

    static Epoch of(
            long number, Method method, List<UserId> shareholders, EpochConsent consent, Optional<TallyChain> chain) {
        return new Epoch(
                number, method, shareholders, consent, chain, TakenSteps.NONE, Optional.empty(), Optional.empty());
    }

    public DecisionProtocol protocol() {
        if (!isOfFirstFormat()) {
            return DecisionProtocol.of(method);
        }
        return method.isTally() ? new UnprovenTallyDecision() : new MprosDecision(true);
    }

    /** Every later epoch has a chain, which under MPROS stays empty. */
    public boolean isOfFirstFormat() {
        return !chain.isPresent();
    }

    /** What the keys of this epoch's steps start with. */
    public String job() {
        return protocol().name() + "/" + number;
    }

    public boolean isConcluded() {
        return conclusion.isPresent();
    }

    /** Whether it has a result, or had one before a fallback. */
    boolean hasHadResult() {
        return isConcluded() || fallbacksUsed() > 0;
    }

    public int fallbacksUsed() {
        return chain.map(TallyChain::fallbacksUsed).orElse(0);
    }

    /** The accounts with a layer in the tally's key, in order. */
    public List<Person> keyholders() {
        return chain.map(TallyChain::keyholderAccounts).orElse(List.of());
    }

    boolean isRevealed() {
        return !steps.finishers().isEmpty() || fallbacksUsed() > 0;
    }

    boolean hasEntered(Seat seat) {
        return steps.entered().contains(seat.email());
    }

    public boolean hasLayerOf(Seat seat) {
        return chain.isPresent() && chain.get().keyholders().containsKey(seat.email());
    }

    public boolean hasFinished(Seat seat) {
        return steps.finishers().contains(seat.email());
    }

    boolean lacksConsent() {
        return consent.isLacking();
    }

    boolean awaitsConsentOf(Seat seat) {
        return consent.needed().contains(seat.email()) && !consent.given().containsKey(seat.email());
    }

    boolean mayBeRefusedBy(Seat seat) {
        return (!isConcluded() || consent.rerunOf().isPresent())
                && lacksConsent()
                && consent.needed().contains(seat.email());
    }

    /** Whether this is a rerun that cannot be finished without {@code seat}, and so ends if they go. */
    boolean isRerunHeldUpBy(Seat seat) {
        return consent.rerunOf().isPresent()
                && (consent.needed().contains(seat.email()) || hasLayerOf(seat))
                && stillNeeds(seat)
                && staysSealedWithout(seat);
    }

    boolean stillNeeds(Seat seat) {
        return !isConcluded() && (awaitsConsentOf(seat) || protocol().stillNeeds(this, seat));
    }

    /** Whether a result with the answer of {@code seat} is known, or may become so. */
    boolean binds(Seat seat) {
        return hasHadResult() || consent.binds(seat.email()) || !staysSealedWithout(seat);
    }

    /** The result stays unreadable while nobody has helped to decrypt, or while this seat's part of the key is needed and unused. */
    private boolean staysSealedWithout(Seat seat) {
        return !isRevealed()
                || (fallbacksUsed() == 0 && protocol().cannotDecryptWithout(this, seat) && !hasFinished(seat));
    }

    /** The same terms from the start. Consent is asked for anew. */
    Epoch again(long nextNumber, List<Slot> slots) {
        return of(
                nextNumber,
                method,
                shareholders,
                SecondResults.afterAbandoning(this).restarted(),
                chain.map(old -> old.againOver(slots)));
    }

    Epoch dealtTo(List<UserId> accounts) {
        return new Epoch(number, method, accounts, consent, chain, steps, conclusion, pick);
    }

    Epoch with(EpochConsent next) {
        return new Epoch(number, method, shareholders, next, chain, steps, conclusion, pick);
    }

    /** The steps and the conclusion follow from the chain. */
    Epoch with(TallyChain next) {
        List<TallyChain.Link> finishes = next.finishes();
        TakenSteps taken = new TakenSteps(
                next.standing().keySet(),
                finishes.stream().map(link -> link.origin().sender().email()).collect(toSet()));
        Optional<Conclusion> last = finishes.stream()
                .reduce((earlier, later) -> later)
                .filter(link -> finishes.size()
                        == method.quorum().orElse(next.keyholders().size()))
                .map(link -> new Conclusion(link.origin(), new MeetingEvent.ProtocolStep()));
        return new Epoch(number, method, shareholders, consent, Optional.of(next), taken, last, pick);
    }

    Epoch enteredBy(Seat seat) {
        return with(new TakenSteps(Copies.with(steps.entered(), List.of(seat.email())), steps.finishers()));
    }

    Epoch finishedBy(Seat seat) {
        return with(new TakenSteps(steps.entered(), Copies.with(steps.finishers(), List.of(seat.email()))));
    }

    Epoch concludedBy(EventOrigin origin, MeetingEvent event) {
        return new Epoch(
                number, method, shareholders, consent, chain, steps, Optional.of(new Conclusion(origin, event)), pick);
    }

    Epoch picking(Slot slot) {
        return new Epoch(number, method, shareholders, consent, chain, steps, conclusion, Optional.of(slot));
    }

    private Epoch with(TakenSteps next) {
        return new Epoch(number, method, shareholders, consent, chain, next, conclusion, pick);
    }
}
