package org.parley.client;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Channels;
import org.parley.client.chat.Chat;
import org.parley.client.chat.internal.ChatRoom;
import org.parley.client.friends.internal.Friendship;
import org.parley.client.friends.internal.RelayFriends;
import org.parley.client.meeting.internal.RelayMeetings;
import org.parley.wire.spi.pki.Person;

/** Offers friendships and meetings to chat as rooms, so that none of the three needs to know another. */
record ChatRooms(Session session, Channels channels, RelayFriends friends, RelayMeetings meetings)
        implements Supplier<List<ChatRoom>> {
    @Override
    public List<ChatRoom> get() {
        List<ChatRoom> rooms = new ArrayList<>();
        friends.relations().values().stream()
                .filter(this::hasChat)
                .map(this::roomOf)
                .forEach(rooms::add);
        for (Channel channel : channels.ofKind(RelayMeetings.KIND)) {
            meetings.titleOf(channel)
                    .ifPresent(title -> rooms.add(ChatRoom.of(
                            channel, Chat.Kind.MEETING, title, session.person().id())));
        }
        return rooms;
    }

    private boolean hasChat(RelayFriends.Relation relation) {
        return !friends.isBlocked(relation.person())
                && (relation.isMutual() || !accepted(relation).isEmpty());
    }

    /** Lines under keys that this user never accepted must not appear under a friend's name. */
    private List<Channel> accepted(RelayFriends.Relation relation) {
        return relation.all().stream()
                .filter(each -> each.wasMutual()
                        || (relation.isMutual() && relation.current().contains(each)))
                .map(Friendship::channel)
                .collect(toList());
    }

    private ChatRoom roomOf(RelayFriends.Relation relation) {
        Person friend = relation.person();
        return new ChatRoom(
                friend.email().address(),
                Chat.Kind.FRIEND,
                friend.name(),
                List.of(session.person(), friend),
                accepted(relation),
                relation.current().stream()
                        .filter(each -> relation.isMutual())
                        .map(Friendship::channel)
                        .findFirst());
    }
}
