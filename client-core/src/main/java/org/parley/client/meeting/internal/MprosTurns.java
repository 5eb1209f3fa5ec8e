package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.parley.api.Input;
import org.parley.api.Progress;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Visit;
import org.parley.client.run.internal.Engine;
import org.parley.client.run.internal.Job;
import org.parley.client.run.internal.Outcome;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.pki.Person;

/** This user's part in a meeting that an MPROS protocol decides, among those who had answered at closing. */
final class MprosTurns {
    private final Book book;
    private final Engine engine;
    private final Protocols protocols;

    MprosTurns(Book book, Engine engine, Protocols protocols) {
        this.book = book;
        this.engine = engine;
        this.protocols = protocols;
    }

    /** Plays as far as the visit allows, if a run is under way that this user is in, and tells the others how it ends. */
    Optional<Outcome> play(Minutes minutes, Visit visit, Consumer<Progress> progress) {
        Epoch epoch = minutes.epoch;
        Optional<Seat> seat = book.mySeat(minutes).filter(mine -> mine.answer != null);
        if (epoch.method.isTally() || !minutes.mayDecrypt() || !seat.isPresent()) {
            return Optional.empty();
        }
        List<Person> roster = minutes.roster().stream().map(Seat::person).collect(toList());
        Job job = new Job(
                book.channel,
                epoch.job(),
                protocols.named(epoch.method.protocol()),
                new Setup(roster.size(), minutes.slots.size(), epoch.method.parameters()),
                roster,
                Bytes.hash("mpros", minutes.salt, Bytes.utf8(epoch.job())),
                () -> ranking(minutes, seat.get()),
                post -> false,
                // A step may only follow a log in which this closing still stands, or a drop could race with it.
                Optional.of(log -> isRunning(book.minutes(log), epoch)));
        Visit brief = new Visit(
                visit.posting(),
                Duration.ZERO,
                () -> visit.stopped().getAsBoolean() || !isRunning(book.minutes(), epoch));
        Outcome outcome = engine.play(job, brief, meanwhile -> {
            if (meanwhile instanceof Outcome.Working working) {
                working.progress().ifPresent(progress);
            }
        });
        if (visit.posting() && outcome instanceof Outcome.Done done) {
            int ranked = done.result().fields().containsKey("ranks") ? roster.size() : 0;
            Fields report = Action.RESULT
                    .fields()
                    .put("finding", findingIn(done.result()).toFields(minutes.slots.size(), ranked));
            book.appendIf(Letter.action(report), now -> isRunning(now, epoch));
        } else if (visit.posting() && outcome instanceof Outcome.Failed failed && failed.lasting()) {
            book.fail(epoch, failed.reason());
        }
        return Optional.of(outcome);
    }

    private static boolean isRunning(Minutes now, Epoch epoch) {
        return now.epoch.number == epoch.number && now.mayDecrypt();
    }

    private Input ranking(Minutes minutes, Seat seat) {
        return Input.of(book.answerOf(seat).tiers().stream()
                .flatMap(List::stream)
                .filter(minutes.slots::contains)
                .map(slot -> String.valueOf(minutes.slots.indexOf(slot) + 1))
                .collect(toList()));
    }

    private static Finding findingIn(Result result) {
        Map<String, ?> fields = result.fields();
        Map<Integer, List<Integer>> ranks = new HashMap<>();
        if (fields.get("ranks") instanceof Map<?, ?> revealed) {
            revealed.forEach((slot, given) -> ranks.put(Integer.valueOf(slot.toString()), numbers(given)));
        }
        OptionalInt score =
                fields.get("score") instanceof Number best ? OptionalInt.of(best.intValue()) : OptionalInt.empty();
        return new Finding(score, numbers(requireNonNull(fields.get("winners"))), ranks, Optional.empty());
    }

    private static List<Integer> numbers(Object list) {
        return ((List<?>) list)
                .stream().map(number -> Integer.valueOf(number.toString())).collect(toList());
    }
}
