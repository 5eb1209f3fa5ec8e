package org.parley.client.meeting;

import org.parley.client.account.internal.Session;

/** Someone asked to a meeting. They need not be registered yet. */
public record Invitee(String email, Need need) {
    /** Whether this person's "can't come" rules a slot out. */
    public enum Need {
        /** It does, except under {@link Rule#ATTENDANCE}. */
        BY_RULE,
        REQUIRED,
        OPTIONAL
    }

    public Invitee {
        email = Session.email(email).address();
    }
}
