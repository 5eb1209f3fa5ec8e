package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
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
