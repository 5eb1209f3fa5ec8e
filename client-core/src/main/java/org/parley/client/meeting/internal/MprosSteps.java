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
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingResult;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.run.internal.Engine;
import org.parley.client.run.internal.JobOutcome;
import org.parley.client.run.internal.RunJob;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.pki.Person;

/** This user's part in a meeting that an MPROS protocol decides, among those who had answered at closing. */
final class MprosSteps {
    private final MeetingLog log;
    private final Engine engine;
    private final Protocols protocols;

    MprosSteps(MeetingLog log, Engine engine, Protocols protocols) {
        this.log = log;
        this.engine = engine;
        this.protocols = protocols;
    }

    /** Plays the run that this user is in as far as the visit allows, and tells the others how it ends. */
    JobOutcome play(MeetingState state, Visit visit, Consumer<Progress> progress) {
        Epoch epoch = state.epoch();
        if (!protocols.find(epoch.method().protocol()).isPresent()) {
            // As in a browser: the steps are left to another of the user's devices.
            return new JobOutcome.Working(Optional.empty());
        }
        List<Person> roster = state.roster().stream()
                .map(seat -> seat.answer().get().origin().sender())
                .collect(toList());
        Map<String, String> parameters = new HashMap<>(epoch.method().parameters());
        parameters.put("plan-version", epoch.isOfFirstFormat() ? "1" : "2");
        RunJob job = new RunJob(
                log.channel(),
                epoch.job(),
                protocols.named(epoch.method().protocol()),
                new Setup(roster.size(), state.slots().size(), parameters),
                roster,
                Bytes.hash("mpros", log.channel().opening().bytes("salt"), Bytes.utf8(epoch.job())),
                () -> ranking(state),
                post -> false,
                // A step may only follow a log in which this closing still stands, or a drop could race with it.
                Optional.of(entries -> isRunning(log.state(entries), epoch)));
        Visit brief = new Visit(
                visit.posting(), Duration.ZERO, () -> visit.stopped().getAsBoolean() || !isRunning(log.state(), epoch));
        JobOutcome outcome = engine.play(job, brief, meanwhile -> {
            if (meanwhile instanceof JobOutcome.Working working) {
                working.progress().ifPresent(progress);
            }
        });
        if (visit.posting() && outcome instanceof JobOutcome.Done done) {
            int ranked = done.result().fields().containsKey("ranks") ? roster.size() : 0;
            log.appendIf(
                    log.entryFor(new MeetingEvent.ResultReported(
                            resultIn(done.result()).toFields(state.slots().size(), ranked))),
                    now -> isRunning(now, epoch));
        } else if (visit.posting() && outcome instanceof JobOutcome.Failed failed && failed.lasting()) {
            log.reportFailure(epoch, failed.reason());
        }
        return outcome;
    }

    private static boolean isRunning(MeetingState now, Epoch epoch) {
        return now.epoch().number() == epoch.number() && now.mayDecrypt();
    }

    private Input ranking(MeetingState state) {
        return Input.of(log
                .read(state.seatOf(log.channel().me()).flatMap(Seat::ownAnswer).get())
                .tiers()
                .stream()
                .flatMap(List::stream)
                .filter(state.slots()::contains)
                .map(slot -> String.valueOf(state.slots().indexOf(slot) + 1))
                .collect(toList()));
    }

    private static MeetingResult resultIn(Result result) {
        Map<String, ?> fields = result.fields();
        Map<Integer, List<Integer>> ranks = new HashMap<>();
        if (fields.get("ranks") instanceof Map<?, ?> revealed) {
            revealed.forEach((slot, given) -> ranks.put(Integer.valueOf(slot.toString()), numbers(given)));
        }
        OptionalInt score =
                fields.get("score") instanceof Number best ? OptionalInt.of(best.intValue()) : OptionalInt.empty();
        return new MeetingResult(
                score, OptionalInt.empty(), numbers(requireNonNull(fields.get("winners"))), ranks, Optional.empty());
    }

    private static List<Integer> numbers(Object list) {
        return ((List<?>) list)
                .stream().map(number -> Integer.valueOf(number.toString())).collect(toList());
    }
}
