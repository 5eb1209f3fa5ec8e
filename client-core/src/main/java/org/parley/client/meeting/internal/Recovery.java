package org.parley.client.meeting.internal;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Parting;
import org.parley.client.channel.internal.Post;
import org.parley.wire.internal.log.Change;

/** This user's part in bringing a meeting back together after a {@link Parting}. */
final class Recovery {
    /** Closing is in the testimony, turns belong to an epoch that is over, and consent is asked for anew. */
    private static final Set<Action> REPEATED = EnumSet.of(
            Action.DECLINE,
            Action.LEAVE,
            Action.LINK,
            Action.REVOKE_LINK,
            Action.EDIT,
            Action.INVITE,
            Action.EXTEND,
            Action.DROP,
            Action.PICK,
            Action.CANCEL);

    private Recovery() {}

    /** {@code isChat} tells the lines of the meeting's chat from its own entries. */
    static void mend(Attendant attendant, Parting parting, Predicate<Post> isChat) {
        Book book = attendant.book;
        Channel lost = parting.lost();
        // Dropping someone has to wait for the testimony, which they must not read.
        parting.shutOutAgain(Action.REVOKE_LINK.letter());
        if (!parting.lostPosts().stream().allMatch(isChat)) {
            Minutes before = Clerk.minutesOf(lost, lost.log());
            Testimony testimony = Testimony.of(parting, before);
            book.appendIf(testimony.letter(), now -> !now.fault.isPresent() && testimony.isNewTo(now));
            before.seatOf(book.me())
                    .map(seat -> seat.answer)
                    .filter(given -> given.post().sequence() > parting.shared())
                    .ifPresent(given -> attendant.answers.repeat(given, lost.note(given.post())));
        }
        parting.repeat(post -> isChat.test(post) || (post.key().startsWith(Letter.ACTION) && isRepeated(lost, post)));
    }

    private static boolean isRepeated(Channel lost, Post post) {
        return post.change().filter(Change.Leave.class::isInstance).isPresent()
                || (!post.change().filter(Change.Join.class::isInstance).isPresent()
                        && REPEATED.contains(lost.read(post, Action::of)));
    }
}
