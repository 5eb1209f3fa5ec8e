package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.parley.api.Progress;
import org.parley.api.Protocols;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.internal.Engine;
import org.parley.client.run.internal.Outcome;
import org.parley.client.text.internal.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.internal.pki.Person;

/** Looks after one meeting for this user: takes their turns, and says how things stand. */
final class Attendant {
    final Book book;
    final Answers answers;

    private final Engine engine;
    private final TallyTurns tally;
    private final MprosTurns mpros;
    private volatile Optional<Progress> progress = Optional.empty();

    Attendant(Channel channel, Session session, Engine engine, Protocols protocols) {
        this.book = new Book(channel, session);
        this.answers = new Answers(book, protocols);
        this.engine = engine;
        this.tally = new TallyTurns(book, engine.workers());
        this.mpros = new MprosTurns(book, engine, protocols);
    }

    /** Does all that can be done now. {@code onProgress} is called from the threads that compute. */
    void visit(Visit visit, Runnable onProgress) {
        if (book.fault(book.minutes()).isPresent()) {
            return;
        }
        Consumer<Progress> listener = step -> {
            progress = Optional.of(step);
            onProgress.run();
        };
        try {
            answers.deliverKept();
            book.expireIfDue();
            tally.take(visit, listener);
            mpros.play(book.minutes(), visit, listener);
        } catch (ChannelFault e) {
            book.channel.stopAt(e);
        } finally {
            progress = Optional.empty();
        }
        if (!visit.stopped().getAsBoolean()) {
            tidyUp(book.minutes());
        }
    }

    Snapshot snapshot() {
        Minutes minutes = book.minutes();
        Optional<Answer> kept = answers.kept();
        Optional<Seat> seat = book.mySeat(minutes);
        Snapshot.Mine mine = new Snapshot.Mine(
                book.me(),
                seat,
                kept.isPresent()
                        ? kept
                        : seat.filter(held -> held.answer != null).map(book::answerOf),
                kept.isPresent(),
                answers.notice(),
                progress);
        return new Snapshot(
                book.channel.id().toString(),
                minutes,
                standing(minutes),
                mine,
                minutes.log.people().values().stream().collect(Collectors.toMap(Person::id, book.session::shown)));
    }

    Standing standing(Minutes minutes) {
        try {
            return Standing.of(
                    minutes,
                    book.me(),
                    finding(minutes),
                    book.fault(minutes).map(ChannelFault::getMessage),
                    this::look);
        } catch (ChannelFault e) {
            return Standing.failed(e.getMessage());
        } catch (Refusal e) {
            // Offline, the last entry's body may not be here yet.
            return e.isTemporary() ? Standing.of(Meeting.State.FINISHING, List.of()) : Standing.failed(e.getMessage());
        }
    }

    /** While this device computes, it has a step to take; replaying the run to find that out would only double the work. */
    private Optional<Outcome> look(Minutes minutes) {
        return progress.isPresent()
                ? Optional.of(new Outcome.Working(progress))
                : mpros.play(minutes, Visit.LOOK, step -> {});
    }

    private Optional<Finding> finding(Minutes minutes) {
        return Optional.ofNullable(minutes.epoch.conclusion).map(post -> {
            if (!post.key().startsWith(Letter.ACTION)) {
                return tally.read(minutes, post);
            }
            return book.channel.read(
                    post,
                    report -> Action.of(report) == Action.FAIL
                            ? Finding.failed(
                                    Texts.get("state.reported", Session.contact(post.sender()), report.text("reason")))
                            : Finding.from(
                                    report.fields("finding"),
                                    minutes.slots.size(),
                                    minutes.roster().size()));
        });
    }

    /** Whoever wrote the last entry tells the relay where things stand, in words that do not depend on the result. */
    private void tidyUp(Minutes minutes) {
        boolean ended = minutes.epoch.conclusion != null || minutes.phase == Minutes.Phase.CANCELLED;
        if (ended) {
            engine.dropSecrets(book.channel);
        }
        boolean mineIsLast =
                minutes.log.posts().get(minutes.log.head() - 1).sender().id().equals(book.me());
        // Whoever has seen it end says so too, since a restore may have lost the report and it would never expire.
        if (ended
                || (mineIsLast
                        && (minutes.phase != Minutes.Phase.CLOSED
                                || minutes.method().isTally()))) {
            List<Seat> awaited = ended ? List.of() : standing(minutes).waitingFor();
            book.channel.report(
                    ended ? "done" : minutes.isBeforeClosing() ? "answer" : "finish",
                    awaited.stream()
                            .filter(seat -> seat.person != null)
                            .map(Seat::person)
                            .collect(toList()),
                    ended);
        }
    }
}
