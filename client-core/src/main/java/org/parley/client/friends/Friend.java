package org.parley.client.friends;

import org.parley.client.account.Contact;

/**
 * Someone whom this user has asked, been asked by, befriended or blocked.
 *
 * @param online whether a friend's app is connected; false while this user's is not
 * @param verified whether this user has compared safety numbers for the keys now in use
 * @param keyChanged whether their address now belongs to other keys than those befriended: a new device without a
 *     backup, or an impostor
 */
public record Friend(Contact contact, Status status, boolean online, boolean verified, boolean keyChanged) {
    /** More may be added. */
    public enum Status {
        /** They have asked, and wait for this user. */
        ASKS,
        /** This user has asked, and waits for them. */
        ASKED,
        FRIEND,
        BLOCKED
    }
}
