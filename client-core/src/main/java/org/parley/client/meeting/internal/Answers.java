package org.parley.client.meeting.internal;

import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.account.internal.Offline;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Outbox;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.text.internal.Texts;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;

/** This user's answers to one meeting, from the outbox into the log. */
final class Answers {
    private final Book book;
    private final Protocols protocols;
    private final Outbox outbox;
    private final Vault vault;
    private final String notice;

    Answers(Book book, Protocols protocols) {
        this.book = book;
        this.protocols = protocols;
        this.vault = book.session.vault();
        this.outbox = new Outbox(vault, book.channel.id(), "answers");
        this.notice = "notices/" + book.channel.id();
    }

    /** Sends an answer, or keeps it if the relay is away. */
    void give(Answer answer) {
        boolean online = Offline.tolerating(() -> {
            book.channel.refresh();
            // An answer that is still kept is replaced, not sent: sending it could close the meeting on its correction.
            if (book.minutes()
                    .deadline
                    .filter(deadline -> deadline.isBefore(book.session.clock().instant()))
                    .isPresent()) {
                deliverKept();
            }
            book.expireIfDue();
        });
        Minutes minutes = book.minutes();
        book.requireLive(minutes);
        check(minutes, answer);
        vault.deleteIf(notice, stored -> true);
        List<Outbox.Item> superseded = outbox.items();
        Outbox.Item item = outbox.add(
                Letter.randomKey(),
                new Fields()
                        .putAll("slots", answer.seen(), Formats::slot)
                        .put("note", Formats.note(answer))
                        .put("given", book.session.clock().millis())
                        .put("head", minutes.log.head()));
        superseded.forEach(outbox::remove);
        if (online) {
            Offline.tolerating(() -> deliver(item));
        }
    }

    /** Sends what was answered offline. What can no longer be accepted leaves a notice. */
    void deliverKept() {
        for (Outbox.Item item : outbox.items()) {
            try {
                // An answer given in time counts for as long as nobody has closed the meeting.
                if (book.minutes()
                        .deadline
                        .filter(deadline -> item.content().number("given") >= deadline.toEpochMilli())
                        .isPresent()) {
                    book.expireIfDue();
                }
                if (isOutdated(item)) {
                    outbox.remove(item);
                    throw Texts.refusal("answer.outdated");
                }
                deliver(item);
            } catch (BadInputException e) {
                vault.update(
                        notice,
                        before -> new Fields()
                                .put("text", Texts.get("answer.undelivered", String.valueOf(e.getMessage()))));
            }
        }
    }

    /** Posts an answer again that a restore has lost, and leaves a notice if the meeting has gone on without it. */
    void repeat(Seat.Given lost, Bytes note) {
        String key = lost.post().key();
        book.appendIf(
                new Letter(
                        key,
                        Action.ANSWER
                                .fields()
                                .putAll("slots", lost.slots(), Formats::slot)
                                .encode(),
                        note),
                minutes -> minutes.log.hasMember(book.me()));
        Minutes minutes = book.minutes();
        if (!book.mySeat(minutes)
                .filter(seat -> seat.answerKey().equals(Optional.of(key)) || minutes.isBeforeClosing())
                .isPresent()) {
            vault.update(notice, before -> new Fields().put("text", Texts.get("restored.answer")));
        }
    }

    void discardKept() {
        outbox.items().forEach(outbox::remove);
    }

    Optional<Answer> kept() {
        return outbox.items().stream().reduce((earlier, later) -> later).map(Answers::answerIn);
    }

    Optional<String> notice() {
        return vault.record(notice).map(stored -> stored.text("text"));
    }

    /** Whether this user has since answered or declined on another device. */
    private boolean isOutdated(Outbox.Item item) {
        return book.mySeat(book.minutes())
                .map(seat -> seat.reply)
                .filter(reply -> !reply.key().equals(item.key())
                        && reply.time().toEpochMilli() > item.content().number("given")
                        && reply.sequence() > item.content().number("head"))
                .isPresent();
    }

    private void deliver(Outbox.Item item) {
        Answer answer = answerIn(item);
        try {
            // The same answer again would only make everyone else connect once more.
            if (!book.mySeat(book.minutes())
                    .filter(seat -> seat.answer != null && book.answerOf(seat).equals(answer))
                    .isPresent()) {
                book.act(
                        new Letter(item.key(), Action.ANSWER.fields().encode(), Formats.note(answer)),
                        minutes -> check(minutes, answer));
            }
        } catch (BadInputException e) {
            outbox.remove(item);
            throw e;
        }
        outbox.remove(item);
    }

    private void check(Minutes minutes, Answer answer) {
        Seat seat = book.mySeat(minutes).orElseThrow(() -> Texts.refusal("answer.outsider"));
        Texts.require(minutes.phase != Minutes.Phase.TOO_FEW, "answer.too-few");
        Texts.require(minutes.mayAnswer(seat), seat.answer == null ? "answer.closed" : "answer.stands");
        Texts.require(answer.seen().equals(minutes.slots), "answer.stale");
        Texts.require(
                minutes.method().isTally() || answer.tiers().stream().allMatch(tier -> tier.size() == 1),
                "answer.ties",
                minutes.method().protocol());
        if (seat.answer == null) {
            try {
                Checks.size(
                        minutes.method(),
                        minutes.slots.size(),
                        Math.max(
                                minutes.roster().size() + 1,
                                minutes.method().quorum().orElse(2)),
                        protocols);
            } catch (InvalidMeetingException e) {
                throw new BadInputException(
                        Texts.get("answer.full", minutes.roster().size()), e);
            }
        }
    }

    private static Answer answerIn(Outbox.Item item) {
        return Formats.answer(Formats.slots(item.content()), item.content().bytes("note"));
    }
}
