package org.parley.wire.spi.log;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.RefusalReason;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Succession;

/**
 * Who is in a channel after some prefix of its log. The relay applies these rules to grant access, and every client
 * applies them again to the signed entries, so nobody has to believe the relay.
 *
 * @param members the current members, in order of arrival
 * @param former for each who left or was removed, the sequence number of the entry that says so
 */
public record Membership(
        Optional<UserId> owner, Set<UserId> members, Map<UserId, Long> former, Optional<LinkEndorsement> invitation) {
    /** A channel that has no entry yet. */
    public static final Membership UNOPENED = new Membership(Optional.empty(), Set.of(), Map.of(), Optional.empty());

    /** Refuses an entry that its sender, whose address is {@code email}, may not append now. */
    public void authorize(EntryHeader header, Email email, Certificate authority) {
        UserId sender = header.sender();
        Change change = header.change().orElse(null);
        if (change instanceof Change.Open open) {
            require(
                    ChannelId.of(sender, open.nonce()).equals(header.channel()),
                    "This channel's id is not yours to use.");
            require(!owner.isPresent(), "This channel is open already.");
        } else if (change instanceof Change.Join join) {
            List<Bytes> guests = linkThat(link -> link.accepts(join.pass(), header.channel(), sender))
                    .guests();
            require(
                    guests.isEmpty() || guests.contains(LinkEndorsement.guest(header.channel(), email)),
                    RefusalReason.NOT_A_GUEST,
                    "This link admits only those who were invited, and your address is not among them.");
        } else if (change instanceof Change.TakeOver takeOver) {
            requireMember(sender);
            Succession succession = takeOver.succession().signedBy(authority);
            require(
                    owner.filter(members::contains).equals(Optional.of(succession.ended()))
                            && succession.successor().equals(Optional.of(sender)),
                    "Only the successor of a channel's owner may take it over.");
        } else {
            requireMember(sender);
            require(
                    change == null || change instanceof Change.Leave || owner.equals(Optional.of(sender)),
                    RefusalReason.OWNER_ONLY,
                    "Only a channel's owner may change its members.");
        }
        Membership next = after(header, 0);
        if (next.members.size() > Limits.MEMBERS || next.members.size() + next.former.size() > Limits.MEMBERS_EVER) {
            throw RefusalReason.TOO_MANY_MEMBERS.of(
                    new Refusal(
                            Refusal.Code.TOO_LARGE,
                            "A channel has at most " + Limits.MEMBERS + " members, and " + Limits.MEMBERS_EVER
                                    + " in all its life."),
                    Limits.MEMBERS);
        }
    }

    /** The membership once an authorized entry stands at {@code sequence}. */
    public Membership after(EntryHeader header, long sequence) {
        Change change = header.change().orElse(null);
        if (change == null) {
            return this;
        }
        Set<UserId> now = new LinkedHashSet<>(members);
        Map<UserId, Long> gone = new HashMap<>(former);
        for (UserId user : change.added(header.sender())) {
            now.add(user);
            gone.remove(user);
        }
        for (UserId user : change.removed(header.sender())) {
            if (now.remove(user)) {
                gone.put(user, sequence);
            }
        }
        Optional<LinkEndorsement> link = change instanceof Change.Invite invite
                ? invite.invitation()
                : invitation.filter(standing -> !(change instanceof Change.Remove));
        return new Membership(
                Optional.of(change instanceof Change.TakeOver ? header.sender() : owner.orElse(header.sender())),
                Collections.unmodifiableSet(now),
                Collections.unmodifiableMap(gone),
                link);
    }

    /** What the owner has left for the link's holders. Others are refused, in the same words whether or not the channel exists. */
    public Optional<Bytes> previewFor(Bytes pass, ChannelId channel) {
        return linkThat(link -> link.acceptsForPreview(pass, channel)).preview();
    }

    private LinkEndorsement linkThat(Predicate<LinkEndorsement> accepts) {
        return invitation
                .filter(accepts)
                .orElseThrow(() -> RefusalReason.LINK_WITHDRAWN.forbids(
                        "This link has been withdrawn or is not valid. Ask the organiser for a new one."));
    }

    /** Refuses anyone but a current member, in the same words whether or not the channel exists. */
    public void requireMember(UserId user) {
        require(members.contains(user), RefusalReason.NOT_A_MEMBER, "You are not a member of this channel.");
    }

    /** The last entry that {@code user} may read: the head, or the one that ended their membership. */
    public long readableUpTo(UserId user, long head) {
        Long left = former.get(user);
        if (left != null) {
            return left;
        }
        requireMember(user);
        return head;
    }

    private static void require(boolean allowed, RefusalReason reason, String otherwise) {
        if (!allowed) {
            throw reason.forbids(otherwise);
        }
    }

    private static void require(boolean allowed, String otherwise) {
        if (!allowed) {
            throw new Refusal(Refusal.Code.FORBIDDEN, otherwise);
        }
    }
}
