package org.parley.cli.internal.user;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.cli.internal.terminal.MeetingText;
import org.parley.cli.internal.terminal.RunText;
import org.parley.client.Client;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.RunStatus;

/** What is worth telling a user, one line for each run, meeting, friend or chat. */
final class SyncNews {
    /** A line, and whether its subject is over, so that it is told only once. */
    record Item(String subject, String line, boolean settled) {}

    private static final Set<Meeting.State> OVER = EnumSet.of(
            Meeting.State.DECIDED,
            Meeting.State.NO_SLOT,
            Meeting.State.FAILED,
            Meeting.State.CANCELLED,
            Meeting.State.DROPPED);

    private SyncNews() {}

    static List<Item> of(Client client) {
        List<Item> items = new ArrayList<>();
        client.unreadable().forEach(line -> items.add(new Item(line, line, true)));
        client.meetings().list().forEach(meeting -> items.add(of(meeting)));
        client.runs().list().forEach(run -> items.add(of(run)));
        items.addAll(of(client.friends().list()));
        client.chats().list().forEach(chat -> of(chat).ifPresent(items::add));
        return items;
    }

    static Item of(Meeting meeting) {
        return new Item(meeting.id(), MeetingText.news(meeting), OVER.contains(meeting.state()));
    }

    static Item of(RunStatus run) {
        return new Item(run.id(), RunText.news(run), run.state().hasEnded());
    }

    static List<Item> of(List<Friend> friends) {
        return friends.stream()
                .filter(friend -> friend.status() == Friend.Status.ASKS || friend.keyChanged())
                .map(friend -> new Item(friend.contact().email(), FriendsCommand.news(friend), false))
                .toList();
    }

    static Optional<Item> of(Chat chat) {
        return Optional.of(chat)
                .filter(each -> each.unread() > 0)
                .map(each -> new Item("chat " + each.id(), ChatCommand.news(each), false));
    }
}
