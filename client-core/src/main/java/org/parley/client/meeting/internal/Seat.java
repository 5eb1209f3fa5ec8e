package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.client.channel.internal.Post;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Person;

/** One participant's place in a meeting, as far as the log has been read. */
final class Seat {
    /** A declared answer: the post whose note holds it, and the slots it was given for. */
    record Given(Post post, List<Slot> slots) {}

    final Email email;
    final Invitee.Need need;

    @Nullable
    Person person;

    @Nullable
    Given answer;

    /** Every answer that they have given, by its key. */
    final Map<String, Given> given = new HashMap<>();

    /** The key of an answer that stands, but that a restore has lost and they have yet to repeat. */
    @Nullable
    String owed;

    /** Their latest answer or refusal. */
    @Nullable
    Post reply;

    @Nullable
    Instant reminded;

    boolean declined;
    boolean dropped;

    Seat(Invitee invitee) {
        this.email = new Email(invitee.email());
        this.need = invitee.need();
    }

    /** Of someone who has joined. */
    Person person() {
        return requireNonNull(person);
    }

    boolean isHeldBy(UserId user) {
        return person != null && person.id().equals(user);
    }

    /** The key of their standing answer, whether it is in the log or owed. */
    Optional<String> answerKey() {
        return answer != null ? Optional.of(answer.post().key()) : Optional.ofNullable(owed);
    }

    /** Takes in an answer that a restore had lost. It stands only if it is owed, or once a testimony names it. */
    void repeat(Given again) {
        given.put(again.post().key(), again);
        if (again.post().key().equals(owed)) {
            standBy(answerKey());
        }
    }

    /** Makes the answer with that key the one that stands, or none. */
    void standBy(Optional<String> key) {
        answer = key.map(given::get).orElse(null);
        owed = answer == null ? key.orElse(null) : null;
        declined &= !key.isPresent();
    }

    boolean isActive() {
        return !declined && !dropped;
    }

    /** A slot that someone has never seen is not a "no" from them. */
    boolean hasAnswered(List<Slot> slots) {
        return answer != null && (answer.slots().equals(slots) || new HashSet<>(answer.slots()).containsAll(slots));
    }

    boolean isRequired(Rule rule) {
        return rule == Rule.ATTENDANCE ? need == Invitee.Need.REQUIRED : need != Invitee.Need.OPTIONAL;
    }
}
