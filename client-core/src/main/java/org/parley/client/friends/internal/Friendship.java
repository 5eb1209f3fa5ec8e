package org.parley.client.friends.internal;

import java.util.HashSet;
import java.util.Set;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.pki.Person;

/**
 * One channel between this user and another. Opening it is the request; each side's latest word says whether they want
 * the friendship, and a removal takes back both.
 *
 * @param mine whether this user wants it
 * @param theirs whether the other does
 * @param wasMutual whether each has at some time asked, accepted or written here
 */
public record Friendship(Channel channel, Person other, boolean mine, boolean theirs, boolean wasMutual) {
    public static final String KIND = "friendship";

    private static final int VERSION = 1;

    static Fields opening() {
        return Fields.version(VERSION).put("kind", KIND);
    }

    static OutgoingEntry wish(boolean wanted) {
        return OutgoingEntry.action(new Fields().put("wanted", wanted));
    }

    static Friendship of(Channel channel, UserId me) {
        channel.opening().requireVersion("friendship format", VERSION);
        Log log = channel.log();
        if (log.people().size() != 2) {
            throw Refusal.malformed("a friendship is between two people");
        }
        Set<UserId> wanting = new HashSet<>(Set.of(log.owner().id()));
        Set<UserId> willing = new HashSet<>();
        for (VerifiedEntry post : log.posts()) {
            if (post.change().filter(Change.Leave.class::isInstance).isPresent()) {
                // Wishes outlast a deleted account, so that whoever takes over its address can be warned of.
                continue;
            }
            if (post.key().startsWith(OutgoingEntry.ACTION) && channel.read(post, wish -> wish.flag("wanted"))) {
                wanting.add(post.sender().id());
                willing.add(post.sender().id());
            } else if (post.key().startsWith(OutgoingEntry.ACTION)) {
                wanting.clear();
            } else {
                willing.add(post.sender().id());
            }
        }
        Person other = log.people().values().stream()
                .filter(person -> !person.id().equals(me))
                .findFirst()
                .get();
        return new Friendship(channel, other, wanting.contains(me), wanting.contains(other.id()), willing.size() == 2);
    }

    /** False once either has deleted their account. */
    public boolean isUsable() {
        return channel.log().membership().members().size() == 2;
    }
}
