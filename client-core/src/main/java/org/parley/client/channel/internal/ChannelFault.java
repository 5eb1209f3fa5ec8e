package org.parley.client.channel.internal;

import static java.util.Objects.requireNonNull;

import org.parley.client.account.internal.Contacts;

/** A channel's log cannot be believed from some entry on. The message names that entry and its source. */
public final class ChannelFault extends RuntimeException {
    public ChannelFault(String message) {
        super(message);
    }

    /** The sender signed it, so the fault is theirs. */
    public static ChannelFault sentBy(VerifiedEntry post, String complaint) {
        return new ChannelFault(
                Contacts.of(post.sender()) + " sent a bad entry (number " + post.sequence() + "): " + complaint);
    }

    /** A conditional append stands behind entries that its sender had not read. */
    public static ChannelFault outOfTurn(VerifiedEntry post) {
        return relayed(
                post.sequence(),
                "(" + post.key() + ", from " + Contacts.of(post.sender()) + ") was stored out of turn");
    }

    /** The entry is not what was signed, or not where it could have been. */
    static ChannelFault relayed(long sequence, String complaint) {
        return new ChannelFault("The relay has altered the log: entry " + sequence + " " + complaint + ".");
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
