package org.parley.client.chat.internal;

import java.util.List;
import java.util.Optional;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.chat.Chat;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * Where a chat takes place.
 *
 * @param channels all that hold its lines
 * @param writeTo the one that new lines go to, if this user may write
 */
public record ChatRoom(
        String id,
        Chat.Kind kind,
        String title,
        List<Person> members,
        List<Channel> channels,
        Optional<Channel> writeTo) {
    /** The room of a channel's members. */
    public static ChatRoom of(Channel channel, Chat.Kind kind, String title, UserId me) {
        Log log = channel.log();
        return new ChatRoom(
                channel.id().toString(),
                kind,
                title,
                log.members(),
                List.of(channel),
                Optional.of(channel).filter(own -> log.hasMember(me)));
    }
}
