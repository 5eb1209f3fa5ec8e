package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * A meeting after some prefix of its log. It depends on that log alone, not on who reads it or when, so all members agree.
 *
 * @param terms what was proposed at the start, with its defaults filled in
 * @param offences for each account, the first of each kind
 * @param fault why no later event has an effect, if none has
 */
public record MeetingState(
        Proposal terms,
        MeetingSchedule schedule,
        Optional<MeetingLink> link,
        MeetingMembers members,
        Map<Email, Seat> seats,
        Phase phase,
        Epoch epoch,
        Losses losses,
        List<Offence> offences,
        Optional<String> fault) {
    public List<Slot> slots() {
        return schedule.slots();
    }

    public Method method() {
        return epoch.method().forSlots(slots().size());
    }

    public int minAnswers() {
        return terms.minAnswers().getAsInt();
    }

    public Optional<Seat> seatOf(Email email) {
        return Optional.ofNullable(seats.get(email));
    }

    /** The seat of an account that is present. */
    public Optional<Seat> seatOf(UserId user) {
        return members.isPresent(user)
                ? seatOf(members.person(user).email()).filter(seat -> seat.isHeldBy(user))
                : Optional.empty();
    }

    public List<Seat> seatsWhere(Predicate<Seat> condition) {
        return seats.values().stream().filter(condition).collect(toList());
    }

    /** Everyone with a standing answer in the log. From closing on, exactly these are counted. */
    public List<Seat> roster() {
        return seatsWhere(seat -> seat.answer().isPresent());
    }

    public boolean isBeforeClosing() {
        return phase == Phase.OPEN || phase == Phase.TOO_FEW;
    }

    /** Whether the seat's account has ended, and no other has taken its place. */
    public boolean isVacant(Seat seat) {
        return !seat.isDropped()
                && seat.holder()
                        .filter(person -> members.ended().contains(person.id()))
                        .isPresent();
    }

    /** Whether that account was put out of the meeting, and another has the seat under its address. */
    public boolean hasRejected(Person person) {
        return members.arrivals().containsKey(person.id())
                && !members.isPresent(person.id())
                && seatOf(person.email())
                        .flatMap(Seat::holder)
                        .filter(holder -> !holder.id().equals(person.id()))
                        .isPresent();
    }

    /** Whether the meeting closes once that deadline has passed. A contested seat has to be settled first. */
    public boolean closesAt(Optional<Instant> deadline) {
        return phase == Phase.OPEN
                && deadline.isPresent()
                && deadline.equals(schedule.deadline())
                && members.claimants().isEmpty();
    }

    /** The gate before any decryption: closed with enough answers, all of them in, and every needed consent given. */
    public boolean mayDecrypt() {
        return isFinishing() && !epoch.lacksConsent() && seats.values().stream().noneMatch(this::isMissingFromEpoch);
    }

    /** What this seat's app can post now without asking its user. */
    public Optional<DecisionProtocol.NextStep> nextStep(Seat seat) {
        return fault.isPresent() ? Optional.empty() : epoch.protocol().nextStep(this, seat);
    }

    /** Whether going on without that seat would start an epoch. Consent is to one closing, so it is asked anew for another. */
    public boolean restartsWithout(Seat seat) {
        return epoch.protocol().hasUsedAnswerOf(this, seat)
                || (!epoch.consent().rerunOf().isPresent()
                        && epoch.consent().needed().contains(seat.email()));
    }

    /** Whether changing the slots to those would start an epoch. */
    public boolean restartsForSlots(List<Slot> next) {
        return !(epoch.protocol() instanceof ProvenTallyDecision) || !new HashSet<>(slots()).containsAll(next);
    }

    /** Whether a result of this meeting is known, or may become so. */
    boolean isRevealed() {
        return losses.revealed()
                || epoch.isRevealed()
                || !epoch.consent().needed().isEmpty();
    }

    boolean isFinishing() {
        return phase == Phase.CLOSED && !epoch.isConcluded();
    }

    /** Whether this epoch lacks the seat's answer, or still has one that they have changed or withdrawn. */
    public boolean isMissingFromEpoch(Seat seat) {
        return epoch.protocol().isBehind(this, seat);
    }

    /** Whether the seat's account can help to decrypt. */
    public boolean holdsKey(Seat seat) {
        return epoch.protocol().holdsKey(this, seat);
    }

    /** Whether the seat's holder has sent a bad step, and so can take no further part. */
    public boolean isBarred(Seat seat) {
        return !offences.isEmpty()
                && seat.holder()
                        .filter(person -> hasCaught(person.id(), Offence.Kind.BAD_STEP))
                        .isPresent();
    }

    public boolean hasCaught(UserId user, Offence.Kind kind) {
        return offences.stream()
                .anyMatch(offence ->
                        offence.kind() == kind && offence.person().id().equals(user));
    }

    boolean hasEnoughAnswers() {
        return seatsWhere(seat -> seat.answerKey().isPresent()).size() >= minAnswers();
    }

    boolean hasYetToReply(Seat seat) {
        return seat.isActive() && !seat.hasAnswered(slots()) && !isBarred(seat);
    }

    boolean everyoneHasReplied() {
        return !terms.open()
                && members.claimants().isEmpty()
                && seats.values().stream().noneMatch(this::hasYetToReply);
    }

    /** Whether going on without {@code seat} would lead to a second result that they could not agree to. */
    boolean isBoundIn(Seat seat) {
        return seat.answerKey().isPresent()
                ? losses.revealed() || epoch.binds(seat)
                : epoch.hasLayerOf(seat) && epoch.binds(seat);
    }

    /** Whether the account that gave the seat's answer, or its layer, is no longer there to put it in again or to finish. */
    boolean hasLostItsAuthor(Seat seat) {
        return Stream.concat(
                        seat.answer()
                                .map(answer -> Stream.of(answer.origin().sender()))
                                .orElseGet(Stream::empty),
                        epoch.keyholders().stream()
                                .filter(person -> person.email().equals(seat.email())))
                .anyMatch(author -> !members.isPresent(author.id()));
    }

    MeetingState with(MeetingSchedule next) {
        return new MeetingState(terms, next, link, members, seats, phase, epoch, losses, offences, fault);
    }

    MeetingState withLink(Optional<MeetingLink> next) {
        return new MeetingState(terms, schedule, next, members, seats, phase, epoch, losses, offences, fault);
    }

    MeetingState with(MeetingMembers next) {
        return new MeetingState(terms, schedule, link, next, seats, phase, epoch, losses, offences, fault);
    }

    MeetingState with(Seat seat) {
        return new MeetingState(
                terms,
                schedule,
                link,
                members,
                Copies.with(seats, seat.email(), seat),
                phase,
                epoch,
                losses,
                offences,
                fault);
    }

    MeetingState withSeat(Email email, UnaryOperator<Seat> change) {
        return seatOf(email).map(change).map(this::with).orElse(this);
    }

    MeetingState withEachSeat(UnaryOperator<Seat> change) {
        Map<Email, Seat> next = new LinkedHashMap<>(seats);
        next.replaceAll((email, seat) -> change.apply(seat));
        return new MeetingState(
                terms,
                schedule,
                link,
                members,
                Collections.unmodifiableMap(next),
                phase,
                epoch,
                losses,
                offences,
                fault);
    }

    MeetingState with(Phase next) {
        return new MeetingState(terms, schedule, link, members, seats, next, epoch, losses, offences, fault);
    }

    MeetingState with(Epoch next) {
        return new MeetingState(terms, schedule, link, members, seats, phase, next, losses, offences, fault);
    }

    MeetingState with(Losses next) {
        return new MeetingState(terms, schedule, link, members, seats, phase, epoch, next, offences, fault);
    }

    MeetingState with(Offence offence) {
        List<Offence> next = new ArrayList<>(offences);
        if (!hasCaught(offence.person().id(), offence.kind())) {
            next.add(offence);
        }
        return new MeetingState(terms, schedule, link, members, seats, phase, epoch, losses, List.copyOf(next), fault);
    }

    public MeetingState stoppedBy(String reason) {
        return new MeetingState(
                terms, schedule, link, members, seats, phase, epoch, losses, offences, Optional.of(reason));
    }

    MeetingState closed() {
        return with(hasEnoughAnswers() ? Phase.CLOSED : Phase.TOO_FEW);
    }

    /** In a new epoch. Whoever has left cannot put their answer in again, and a new account cannot read that of the old. */
    MeetingState restartedAt(EventOrigin origin) {
        return with(epoch.again(origin.sequence() + losses.skipped(), slots())).withEachSeat(seat -> {
            if (!seat.answer().isPresent()
                    || (epoch.consent().rerunOf().isPresent()
                            && epoch.consent().needed().contains(seat.email()))) {
                return seat;
            }
            return seat.isDropped()
                    ? seat.standingBy(Optional.empty())
                    : seat.ownAnswer().isPresent() ? seat : seat.owing();
        });
    }

    @Override
    public String toString() {
        return "MeetingState[" + phase + ", epoch " + epoch.number() + "]";
    }
}
