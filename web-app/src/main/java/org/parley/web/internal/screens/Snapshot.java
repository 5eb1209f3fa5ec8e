package org.parley.web.internal.screens;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.client.account.Contact;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Meeting;

/**
 * What the client knew when it last looked.
 *
 * @param me absent until this browser has an account
 * @param unkept whether the user has yet to say that they have kept their personal link
 * @param trouble why the last visit failed
 */
public record Snapshot(
        Optional<Contact> me,
        List<Meeting> meetings,
        List<Chat> chats,
        List<String> notices,
        boolean loading,
        boolean unkept,
        Optional<RuntimeException> trouble) {
    public static final Snapshot NOBODY =
            new Snapshot(Optional.empty(), List.of(), List.of(), List.of(), false, false, Optional.empty());

    public Optional<Meeting> meeting(String id) {
        return meetings.stream().filter(meeting -> meeting.id().equals(id)).findFirst();
    }

    Snapshot with(Meeting fresh) {
        List<Meeting> updated = meetings.stream()
                .map(meeting -> meeting.id().equals(fresh.id()) ? fresh : meeting)
                .collect(toList());
        return new Snapshot(me, updated, chats, notices, loading, unkept, trouble);
    }

    Snapshot with(RuntimeException failure) {
        return new Snapshot(me, meetings, chats, notices, loading, unkept, Optional.of(failure));
    }
}
