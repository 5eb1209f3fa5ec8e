package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.account.spi.Offline;
import org.parley.client.channel.internal.Outbox;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.AllowedActions;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.PendingAnswer;
import org.parley.client.meeting.internal.state.ProvenTallyDecision;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/** This user's answers to one meeting, from the vault into the log. */
final class AnswerOutbox {
    private final MeetingLog log;
    private final Function<MeetingState, AllowedActions> allowed;
    private final Clock clock;
    private final Protocols protocols;
    private final Outbox outbox;
    private final MeetingNotices notices;

    AnswerOutbox(
            MeetingLog log,
            Function<MeetingState, AllowedActions> allowed,
            Vault vault,
            Clock clock,
            Protocols protocols) {
        this.log = log;
        this.allowed = allowed;
        this.clock = clock;
        this.protocols = protocols;
        this.outbox = new Outbox(vault, log.channel().id(), "answers");
        this.notices = new MeetingNotices(vault, log.channel().id());
    }

    /** Sends an answer, or keeps it if the relay is away. {@code guards} names a guest's keyholders in the latest state. */
    void give(Answer given, BiFunction<MeetingState, Seat, Set<UserId>> guards) {
        boolean online = Offline.tolerating(() -> {
            log.channel().refresh();
            // An answer that is still kept is replaced, not sent: sending it could close the meeting on its correction.
            if (isPastDeadline(clock.instant())) {
                deliverKept();
            }
            closeIfPastDeadline();
        });
        List<Outbox.Item> replaced = outbox.items();
        // One of those may be in the log already, with only its acknowledgement lost.
        Set<String> knew = ownKeysUpTo(Long.MAX_VALUE);
        replaced.forEach(item -> {
            knew.add(item.key());
            knew.addAll(pendingIn(item).knew());
        });
        MeetingState state = log.state();
        allowed.apply(state).require(MeetingAction.ANSWER);
        Answer answer = state.method().rule() == Rule.AVAILABILITY
                ? Answer.availability(given.seen(), given.yes(), given.ifNeedBe())
                : given;
        PendingAnswer pending = new PendingAnswer(
                OutgoingEntry.randomKey(),
                answer,
                guards.apply(state, state.seatOf(log.channel().me()).get()),
                knew);
        check(pending, state);
        notices.clear();
        Outbox.Item item = outbox.add(
                pending.key(),
                MeetingFormats.putGuards(new Fields(), pending.guards())
                        .putAll("slots", answer.seen(), MeetingFormats::slot)
                        .put("note", MeetingFormats.note(answer))
                        .put("given", clock.millis())
                        .putAll("knew", knew, key -> key));
        replaced.forEach(outbox::remove);
        if (online) {
            Offline.tolerating(() -> deliver(item));
        }
    }

    /** Sends what was answered offline. What can no longer be accepted leaves a notice. */
    void deliverKept() {
        for (Outbox.Item item : outbox.items()) {
            try {
                // An answer given in time counts for as long as nobody has closed the meeting.
                if (isPastDeadline(Instant.ofEpochMilli(item.content().number("given")))) {
                    closeIfPastDeadline();
                }
                deliver(item);
            } catch (BadInputException e) {
                if (!stands(pendingIn(item).answer(), log.state())) {
                    notices.leave(Texts.get("answer.undelivered", String.valueOf(e.getMessage())));
                }
            }
        }
    }

    /** Closes the meeting once its deadline has passed by both this device's clock and the relay's. */
    void closeIfPastDeadline() {
        MeetingState state = log.state();
        Optional<Instant> due = state.schedule().deadline();
        if (isPastDeadline(clock.instant())
                && state.closesAt(due)
                && state.members().isPresent(log.channel().me())) {
            log.channel().refresh();
            log.appendIf(
                    log.entryFor(new MeetingEvent.Expired(due)),
                    now -> now.closesAt(due) && !log.channel().relayTime().isBefore(due.get()));
        }
    }

    void discardKept() {
        outbox.items().forEach(outbox::remove);
    }

    Optional<Answer> kept() {
        return outbox.items().stream()
                .reduce((earlier, later) -> later)
                .map(item -> pendingIn(item).answer());
    }

    Optional<String> notice() {
        return notices.latest();
    }

    /** The answer of this user's that stands in the log, for the slots as they are shown. */
    Optional<Answer> standing(MeetingState state) {
        UnaryOperator<List<Slot>> shown =
                slots -> slots.stream().map(state.schedule()::shown).collect(toList());
        return state.seatOf(log.channel().me())
                .flatMap(Seat::ownAnswer)
                .map(log::read)
                .map(given -> new Answer(
                        shown.apply(given.seen()),
                        given.tiers().stream().map(shown).collect(toList()),
                        shown.apply(given.ifNeedBe())));
    }

    /** Whether that is the standing answer, apart from slots that have been removed. */
    private boolean stands(Answer answer, MeetingState state) {
        return standing(state)
                .filter(old -> {
                    List<Slot> removed = old.seen().stream()
                            .filter(slot -> !answer.seen().contains(slot))
                            .collect(toList());
                    Answer rest = old.without(removed);
                    // Where a whole tier is gone, saying the rest again moves it up. That can count only before
                    // closing.
                    return old.seen().containsAll(answer.seen())
                            && rest.tiers().equals(answer.tiers())
                            && rest.ifNeedBe().equals(answer.ifNeedBe())
                            && (rest.tiers().size() == old.tiers().size() || !state.isBeforeClosing());
                })
                .isPresent();
    }

    private void check(PendingAnswer pending, MeetingState state) {
        pending.check(allowed.apply(state), protocols);
        Seat seat = state.seatOf(log.channel().me()).get();
        if (!stands(pending.answer(), state)) {
            Texts.require(!AllowedActions.isAnswerFixed(state, seat), "answer.fixed");
            if (state.epoch().protocol() instanceof ProvenTallyDecision tally
                    && !tally.restartsForChangeBy(state, seat)) {
                new EpochTally(log.channel(), state)
                        .requireRoomFor(seat, !pending.guards().isEmpty());
            }
        }
    }

    private void deliver(Outbox.Item item) {
        PendingAnswer pending = pendingIn(item);
        try {
            while (!log.channel().log().find(log.channel().me(), item.key()).isPresent()) {
                boolean same = stands(pending.answer(), log.state());
                log.appendIf(
                        log.entryFor(
                                same
                                        ? new MeetingEvent.AnswerConfirmed(pending.guards())
                                        : new MeetingEvent.Answered(pending.guards()),
                                item.key(),
                                item.content().bytes("note")),
                        state -> {
                            if (log.channel()
                                    .log()
                                    .find(log.channel().me(), item.key())
                                    .isPresent()) {
                                return false;
                            }
                            check(pending, state);
                            return stands(pending.answer(), state) == same;
                        });
            }
        } catch (BadInputException e) {
            outbox.remove(item);
            throw e;
        }
        outbox.remove(item);
    }

    private boolean isPastDeadline(Instant time) {
        return log.state()
                .schedule()
                .deadline()
                .filter(deadline -> !time.isBefore(deadline))
                .isPresent();
    }

    /** Format 1 has the log's length in place of the keys. */
    private PendingAnswer pendingIn(Outbox.Item item) {
        Fields content = item.content();
        return new PendingAnswer(
                item.key(),
                MeetingFormats.answer(MeetingFormats.slots(content), content.bytes("note")),
                MeetingFormats.guards(content),
                content.has("head")
                        ? ownKeysUpTo(content.number("head"))
                        : Set.copyOf(content.list("knew", String.class, key -> key)));
    }

    private Set<String> ownKeysUpTo(long head) {
        return log.channel().log().posts().stream()
                .filter(post -> post.sequence() <= head
                        && post.sender().id().equals(log.channel().me())
                        && post.key().startsWith(OutgoingEntry.ACTION))
                .map(VerifiedEntry::key)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
