package org.parley.client.meeting.internal;

import org.parley.client.channel.internal.Letter;
import org.parley.wire.internal.Fields;

/** What a member can do in a meeting, apart from taking turns. Its name is inside the sealed message. */
enum Action {
    ANSWER(false),
    DECLINE(false),
    AGREE(false),
    /** Says that the deadline has passed. */
    EXPIRE(false),
    /** Tells the outcome of an MPROS run to those who were not in it. */
    RESULT(false),
    FAIL(false),
    LEAVE(false),
    /** A {@link Testimony}. */
    PARTED(false),
    LINK(true),
    REVOKE_LINK(true),
    EDIT(true),

    INVITE(true),
    EXTEND(true),
    REMIND(true),
    DROP(true),
    CLOSE(true),
    PICK(true),
    RERUN(true),
    CANCEL(true);

    final boolean organisersOnly;

    Action(boolean organisersOnly) {
        this.organisersOnly = organisersOnly;
    }

    static Action of(Fields payload) {
        return Formats.constant(Action.class, payload.text("do"));
    }

    Fields fields() {
        return new Fields().put("do", Formats.word(this));
    }

    Letter letter() {
        return Letter.action(fields());
    }
}
