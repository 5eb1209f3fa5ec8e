package org.parley.client.chat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.client.account.Contact;

/**
 * One conversation.
 *
 * @param id the friend's address, or the group's or meeting's id
 * @param title someone's own words: show it as text, never as markup
 * @param unread how many lines from others this device has not marked as read
 * @param writable false once the friendship or this user's membership has ended
 * @param managed whether it is a group whose members this user may change
 */
public record Chat(
        String id,
        Kind kind,
        String title,
        List<Contact> members,
        int unread,
        Optional<Instant> lastLine,
        boolean writable,
        boolean managed) {
    /** More may be added. */
    public enum Kind {
        FRIEND,
        GROUP,
        MEETING
    }

    @Override
    public String toString() {
        return "Chat[" + kind + "]";
    }
}
