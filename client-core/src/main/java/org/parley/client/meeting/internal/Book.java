package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Log;
import org.parley.client.meeting.Answer;
import org.parley.client.text.internal.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.internal.UserId;

/** One meeting's channel, read as {@link Minutes} and written as {@link Action}s. Thread-safe. */
final class Book {
    final Channel channel;
    final Session session;

    private volatile @Nullable Minutes latest;

    Book(Channel channel, Session session) {
        this.channel = channel;
        this.session = session;
    }

    Minutes minutes() {
        return minutes(channel.log());
    }

    Minutes minutes(Log log) {
        Minutes known = latest;
        if (known == null || known.log.head() != log.head()) {
            known = Clerk.minutesOf(channel, log);
            latest = known;
        }
        return known;
    }

    UserId me() {
        return session.person().id();
    }

    Optional<Seat> mySeat(Minutes minutes) {
        return minutes.seatOf(me()).filter(seat -> minutes.log.hasMember(me()));
    }

    /** Why nothing more can be believed or added, if so. */
    Optional<ChannelFault> fault(Minutes minutes) {
        return minutes.fault.isPresent() ? minutes.fault : channel.fault();
    }

    /** Appends a letter directly behind a log whose minutes meet the condition, and tells whether it is there. */
    boolean appendIf(Letter letter, Predicate<Minutes> condition) {
        return channel.appendIf(letter, log -> condition.test(minutes(log))).isPresent();
    }

    /** Appends a user's action. {@code check} refuses it by throwing, and sees the very log that it will follow. */
    void act(Letter letter, Consumer<Minutes> check) {
        channel.appendIf(letter, checking(check));
    }

    Predicate<Log> checking(Consumer<Minutes> check) {
        return log -> {
            Minutes minutes = minutes(log);
            requireLive(minutes);
            check.accept(minutes);
            return true;
        };
    }

    void requireLive(Minutes minutes) {
        fault(minutes).ifPresent(fault -> {
            throw new Refusal(Refusal.Code.UNTRUSTED, fault.getMessage(), fault);
        });
        Texts.require(minutes.log.hasMember(me()), "state.dropped");
        Texts.require(minutes.phase != Minutes.Phase.CANCELLED, "state.cancelled");
    }

    /** The answer that this user's note holds. */
    Answer answerOf(Seat seat) {
        Seat.Given given = requireNonNull(seat.answer);
        return Formats.answer(given.slots(), channel.note(given.post()));
    }

    /** Closes the meeting if its deadline has passed by both this device's clock and the relay's. */
    void expireIfDue() {
        Minutes minutes = minutes();
        Optional<Instant> due =
                minutes.deadline.filter(deadline -> !session.clock().instant().isBefore(deadline));
        if (due.isPresent() && minutes.phase == Minutes.Phase.OPEN && minutes.log.hasMember(me())) {
            channel.refresh();
            appendIf(
                    Letter.action(
                            Action.EXPIRE.fields().put("deadline", due.get().toEpochMilli())),
                    now -> now.phase == Minutes.Phase.OPEN
                            && now.deadline.equals(due)
                            && !channel.relayTime().isBefore(due.get()));
        }
    }

    /** Tells the others that an epoch cannot be finished, unless that is settled already. */
    void fail(Epoch epoch, String reason) {
        appendIf(
                Letter.action(Action.FAIL.fields().put("reason", reason)),
                now -> now.epoch.number == epoch.number && now.epoch.conclusion == null);
    }
}
