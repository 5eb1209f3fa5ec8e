package org.parley.client.recovery.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.parley.client.account.internal.Contacts;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.Members;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;

/**
 * A channel whose history has parted: the relay was restored from a backup, and someone who knew no better has gone on from
 * there. The relay's branch counts. What this device had beyond the fork is kept until its user's part has been said again.
 */
final class Fork {
    private final Channel current;
    private final Channel lost;
    private final long generation;
    private final int shared;

    Fork(Channel current, Channel lost, long generation) {
        this.current = current;
        this.lost = lost;
        this.generation = generation;
        List<VerifiedEntry> ours = lost.log().posts();
        List<VerifiedEntry> theirs = current.log().posts();
        int both = Math.min(ours.size(), theirs.size());
        this.shared = IntStream.range(0, both)
                .filter(i -> !ours.get(i)
                        .entry()
                        .signed()
                        .equals(theirs.get(i).entry().signed()))
                .findFirst()
                .orElse(both);
    }

    Channel current() {
        return current;
    }

    /** The branch that this device had. It can only be read. */
    Channel lost() {
        return lost;
    }

    /** The relay's generation that the lost branch is from. */
    long generation() {
        return generation;
    }

    /** How many entries both branches have. */
    int shared() {
        return shared;
    }

    List<VerifiedEntry> lostPosts() {
        return lost.log().posts().subList(shared, lost.log().head());
    }

    /** Posts this user's lost entries again, those that are {@code wanted}. They keep their keys, so this is safe to repeat. */
    void repeat(Predicate<VerifiedEntry> wanted) {
        UserId me = current.me();
        for (VerifiedEntry post : lostPosts()) {
            if (post.sender().id().equals(me)
                    && current.log().hasMember(me)
                    && !current.log().find(me, post.key()).isPresent()
                    && wanted.test(post)) {
                repeat(post, new OutgoingEntry(post.key(), lost.payload(post), lost.note(post)));
            }
        }
    }

    /** Has the owner shut out at once whom they had on the lost branch, before anything else that was lost is said again. */
    void shutOutAgain(OutgoingEntry outgoing) {
        List<VerifiedEntry> pending = unrepeatedKeyChanges();
        if (current.log().owner().id().equals(current.me()) && !pending.isEmpty()) {
            List<UserId> removed = pending.stream()
                    .flatMap(post -> post.change().get().removed(post.sender().id()).stream())
                    .distinct()
                    .collect(toList());
            current.members().remove(outgoing, removed, log -> true);
        }
    }

    /**
     * Stops the channel while it has a key that the owner had replaced, since whoever was shut out by that could read on. A
     * relay that only claims to have been restored gains nothing by it.
     */
    void requireKeysReplacedAgain() {
        Log log = current.log();
        UserId owner = log.owner().id();
        if (!owner.equals(current.me())
                && log.hasMember(owner)
                && !unrepeatedKeyChanges().isEmpty()) {
            throw new ChannelFault(Texts.get("restored.held", Contacts.of(log.owner())));
        }
    }

    private List<VerifiedEntry> unrepeatedKeyChanges() {
        return lostPosts().stream()
                .filter(post -> replacesKey(post)
                        && !current.log().find(post.sender().id(), post.key()).isPresent())
                .collect(toList());
    }

    private void repeat(VerifiedEntry post, OutgoingEntry outgoing) {
        Members members = current.members();
        Change change = post.change().orElse(null);
        if (change == null) {
            current.appendIf(outgoing, log -> log.hasMember(current.me()));
        } else if (change instanceof Change.Admit admit) {
            members.admit(
                    outgoing, admit.users().stream().map(lost::certificateOf).collect(toList()), log -> true);
        } else if (change instanceof Change.Remove remove) {
            members.remove(outgoing, remove.users(), log -> true);
        } else if (change instanceof Change.Invite invite && invite.invitation().isPresent()) {
            members.endorse(outgoing, outgoing.note(), invite.invitation().get(), log -> true);
        } else if (change instanceof Change.Invite) {
            members.withdrawInvitation(outgoing);
        } else if (change instanceof Change.Leave) {
            members.leave(outgoing);
        }
    }

    private static boolean replacesKey(VerifiedEntry post) {
        return post.change()
                .filter(change -> change instanceof Change.Remove
                        || (change instanceof Change.Invite invite
                                && !invite.invitation().isPresent()))
                .isPresent();
    }
}
