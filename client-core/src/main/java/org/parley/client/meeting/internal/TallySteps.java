package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.parley.api.Draft;
import org.parley.api.Progress;
import org.parley.api.ProtocolFault;
import org.parley.api.spi.CpuMeter;
import org.parley.api.spi.Suspension;
import org.parley.api.spi.Workers;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.Turn;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.internal.state.DecisionProtocol;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.MeetingResult;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.meeting.internal.state.TallyDecision;
import org.parley.client.run.internal.Engine;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyDriver;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** Carries this user's steps of a tally between the meeting's log and the {@link TallyDriver}, and reads its result. */
final class TallySteps {
    private final MeetingLog log;
    private final Session session;
    private final Workers workers;

    TallySteps(MeetingLog log, Session session, Workers workers) {
        this.log = log;
        this.session = session;
        this.workers = workers;
    }

    /** Takes one step in its turn. Returns false if the queue for that is too long, or the visit is stopped. */
    boolean take(Visit visit, Consumer<Progress> progress) {
        Optional<Turn> turn = log.channel().takeTurn(log.state().epoch().job(), Visit.TURN_PATIENCE);
        if (!turn.isPresent()) {
            return false;
        }
        try (Turn held = turn.get()) {
            log.channel().refresh();
            MeetingState state = log.state();
            myStep(state)
                    .filter(step -> step != DecisionProtocol.NextStep.PLAY)
                    .ifPresent(step -> post(state, step, parallel(visit, held, progress)));
            return true;
        } catch (Suspension e) {
            return false;
        }
    }

    /** The result in the last finish. Reading it takes a download and a search, so it is done once. */
    MeetingResult read(MeetingState state, EventOrigin last) {
        VerifiedEntry entry = log.entryAt(last);
        String file = "findings/" + log.channel().id() + "-"
                + entry.entry().signed().signature().sha256().slice(0, 8).hex();
        int slots = state.slots().size();
        return session.vault()
                .cached(file)
                .map(stored -> MeetingResult.from(Fields.decode(stored), slots, 0))
                .orElseGet(() -> {
                    MeetingResult result = decode(state, last);
                    session.vault().cache(file, result.toFields(slots, 0).encode());
                    return result;
                });
    }

    private MeetingResult decode(MeetingState state, EventOrigin last) {
        TallyDriver.Position position = position(state);
        try {
            Tally.Verdict verdict = driver(state).read(position);
            return new MeetingResult(verdict.score(), verdict.winners(), Map.of(), Optional.empty());
        } catch (IllegalArgumentException | ProtocolFault e) {
            return MeetingResult.failed(blame(last, e));
        }
    }

    private void post(MeetingState state, DecisionProtocol.NextStep step, Tally.Parallel parallel) {
        Epoch epoch = state.epoch();
        Seat seat = state.seatOf(log.channel().me()).get();
        TallyDriver driver = driver(state);
        TallyDriver.Position position = position(state);
        Optional<byte[]> share = driver.keyShare((cryptosystem, bits, threshold) -> Engine.share(
                        session,
                        new KeyserverRequest.GetShare(
                                log.channel().id(),
                                Method.TALLY,
                                cryptosystem,
                                bits,
                                threshold,
                                epoch.shareholders(),
                                epoch.shareholders().indexOf(log.channel().me()) + 1))
                .share()
                .toArray());
        Draft<byte[], byte[]> draft;
        try {
            draft = workers.compute(() -> step == DecisionProtocol.NextStep.ENTER
                    ? driver.answer(
                            position,
                            ranks(state, seat),
                            seat.isRequired(state.method().rule()),
                            share,
                            parallel)
                    : driver.finish(
                            position,
                            share,
                            () -> log.channel()
                                    .note(log.entryAt(requireNonNull(
                                            epoch.steps().entered().get(seat.email()))))
                                    .toArray(),
                            parallel));
        } catch (IllegalArgumentException | ProtocolFault e) {
            log.reportFailure(epoch, blame(epoch.steps().latest().orElseThrow(() -> e), e));
            return;
        }
        log.appendIf(
                new OutgoingEntry(step.keyIn(epoch), Bytes.of(draft.message()), Bytes.of(draft.note())),
                now -> now.epoch().number() == epoch.number()
                        && now.epoch().steps().latest().equals(epoch.steps().latest())
                        && myStep(now).equals(Optional.of(step))
                        && now.seatOf(seat.email()).get().answerKey().equals(seat.answerKey()));
    }

    private Optional<DecisionProtocol.NextStep> myStep(MeetingState state) {
        return state.seatOf(log.channel().me()).flatMap(state::nextStep);
    }

    private List<Integer> ranks(MeetingState state, Seat seat) {
        Answer answer = log.read(seat.ownAnswer().get());
        List<Integer> given = answer.ranks(TallyDecision.levelsOf(state.method()));
        return state.slots().stream()
                .map(slot -> given.get(Collections.binarySearch(answer.seen(), slot)))
                .collect(toList());
    }

    private TallyDriver.Position position(MeetingState state) {
        Epoch.TakenSteps steps = state.epoch().steps();
        return new TallyDriver.Position(
                steps.entered().size(),
                steps.finishers().size(),
                steps.latest()
                        .map(origin ->
                                log.channel().payload(log.entryAt(origin)).toArray()));
    }

    private TallyDriver driver(MeetingState state) {
        Method method = state.method();
        return new TallyDriver(
                TallyDecision.ruleOf(method),
                TallyDecision.levelsOf(method),
                state.slots().size(),
                method.quorum(),
                Bytes.hash(
                                "tally",
                                log.channel().opening().bytes("salt"),
                                Bytes.utf8(state.epoch().job()))
                        .toArray());
    }

    private Tally.Parallel parallel(Visit visit, Turn turn, Consumer<Progress> progress) {
        return new Tally.Parallel() {
            @Override
            public <T> List<T> map(int count, IntFunction<T> task) {
                AtomicInteger done = new AtomicInteger();
                return workers.parallel(
                        count,
                        index -> {
                            if (visit.stopped().getAsBoolean()) {
                                throw new Suspension();
                            }
                            turn.renewIfDue();
                            T result = task.apply(index);
                            progress.accept(new Progress(Texts.get("progress.turn"), done.incrementAndGet(), count));
                            return result;
                        },
                        CpuMeter.off());
            }
        };
    }

    private static String blame(EventOrigin previous, RuntimeException e) {
        return e instanceof ProtocolFault
                ? String.valueOf(e.getMessage())
                : Contacts.of(previous.sender()) + " sent a bad tally state: " + e.getMessage();
    }
}
