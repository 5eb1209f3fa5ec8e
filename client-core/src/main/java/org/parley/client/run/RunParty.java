package org.parley.client.run;

import java.util.OptionalInt;
import org.parley.client.account.Contact;

/**
 * How far one party has come in joining a run.
 *
 * @param contact for someone without an account, the address stands for the name too
 * @param wantedSize the larger size that they have asked for, unless they have joined since
 */
public record RunParty(Contact contact, boolean isMe, Attendance attendance, OptionalInt wantedSize) {
    /** More may be added. */
    public enum Attendance {
        /** They had no account when the run began, and have not used its link yet. */
        NEEDS_LINK,
        INVITED,
        JOINED,
        /** They have declined, or ended their account. */
        DECLINED
    }
}
