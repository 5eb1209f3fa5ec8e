package org.parley.client.meeting.internal.state;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * One participant's place in a meeting.
 *
 * @param holder the account that has it, once one has joined
 * @param given every answer of theirs, by its key
 * @param answerKey the key of the answer that stands. If it is not among those given, it is owed: a restore has lost it, or the
 *     account that could read it has ended
 * @param reply the entry with their latest answer or refusal
 */
public record Seat(
        Email email,
        Invitee.Need need,
        Optional<Person> holder,
        Attitude attitude,
        Map<String, GivenAnswer> given,
        Optional<String> answerKey,
        Optional<EventOrigin> reply,
        Optional<Instant> reminded) {
    enum Attitude {
        ASKED,
        DECLINED,
        DROPPED
    }

    static Seat of(Invitee invitee) {
        return new Seat(
                new Email(invitee.email()),
                invitee.need(),
                Optional.empty(),
                Attitude.ASKED,
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public Optional<GivenAnswer> answer() {
        return answerKey.map(given::get);
    }

    /** The standing answer, unless an earlier account gave it, whose notes the holder cannot read. */
    public Optional<GivenAnswer> ownAnswer() {
        return answer().filter(answer -> isHeldBy(answer.origin().sender().id()));
    }

    public boolean isHeldBy(UserId user) {
        return holder.isPresent() && holder.get().id().equals(user);
    }

    /** The keyholders whom a guest relies on. */
    public Set<UserId> guards() {
        return ownAnswer().map(GivenAnswer::guards).orElse(Set.of());
    }

    public boolean isGuest() {
        return !guards().isEmpty();
    }

    public boolean isActive() {
        return attitude == Attitude.ASKED;
    }

    public boolean isDropped() {
        return attitude == Attitude.DROPPED;
    }

    /** A slot that someone has never seen is not a "no" from them. */
    public boolean hasAnswered(List<Slot> slots) {
        return answer().filter(
                        answer -> answer.slots().equals(slots) || new HashSet<>(answer.slots()).containsAll(slots))
                .isPresent();
    }

    public boolean isRequired(Rule rule) {
        return (rule == Rule.ATTENDANCE || rule == Rule.AVAILABILITY)
                ? need == Invitee.Need.REQUIRED
                : need != Invitee.Need.OPTIONAL;
    }

    Seat heldBy(Person person) {
        return new Seat(email, need, Optional.of(person), attitude, given, answerKey, reply, reminded);
    }

    /** Being dropped is final. */
    Seat with(Attitude next) {
        return new Seat(email, need, holder, isDropped() ? attitude : next, given, answerKey, reply, reminded);
    }

    Seat withGiven(GivenAnswer answer) {
        return new Seat(
                email,
                need,
                holder,
                attitude,
                Copies.with(given, answer.origin().key(), answer),
                answerKey,
                reply,
                reminded);
    }

    /** The standing answer under other guards. */
    Seat guardedBy(Set<UserId> guards) {
        return ownAnswer()
                .map(answer -> withGiven(new GivenAnswer(answer.origin(), answer.slots(), guards)))
                .orElse(this);
    }

    /** Makes the answer with that key the one that stands, or none. */
    Seat standingBy(Optional<String> key) {
        Seat next = new Seat(email, need, holder, attitude, given, key, reply, reminded);
        return key.isPresent() ? next.with(Attitude.ASKED) : next;
    }

    /** Still counted, but with an answer that has to be given anew. */
    Seat owing() {
        return new Seat(email, need, holder, attitude, Map.of(), answerKey, reply, reminded);
    }

    Seat repliedIn(EventOrigin origin) {
        return new Seat(email, need, holder, attitude, given, answerKey, Optional.of(origin), reminded);
    }

    Seat remindedAt(Optional<Instant> time) {
        return new Seat(email, need, holder, attitude, given, answerKey, reply, time);
    }
}
