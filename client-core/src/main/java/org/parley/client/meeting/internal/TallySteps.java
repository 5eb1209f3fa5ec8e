package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.parley.api.BadInputException;
import org.parley.api.Progress;
import org.parley.api.ProtocolFault;
import org.parley.api.spi.CpuMeter;
import org.parley.api.spi.Suspension;
import org.parley.api.spi.Workers;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.Turn;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.internal.state.DecisionProtocol.NextStep;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Objections;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.ProvenTallyDecision;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.meeting.internal.state.TallyChain;
import org.parley.client.run.internal.Engine;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyStep;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** Takes this user's steps of a tally, and objects to the bad ones that it meets. */
final class TallySteps {
    /** A key that was dealt in format 1 has been used without proofs, so it has another name. */
    private static final String DEAL = "proven-tally";

    private final MeetingLog log;
    private final Session session;
    private final Workers workers;
    private final TallyResults results;
    private final FinishedClosings closings;
    private final OwnAnswerNotes notes;

    TallySteps(MeetingLog log, Session session, Workers workers) {
        this.log = log;
        this.session = session;
        this.workers = workers;
        this.results = new TallyResults(log, session.vault());
        this.closings = new FinishedClosings(log, session.vault());
        this.notes = new OwnAnswerNotes(log, session);
    }

    /** Takes one step in its turn. Returns false if there is none to be taken in this visit. */
    boolean take(Visit visit, Consumer<Progress> progress) {
        try {
            if (myStep(log.state()).equals(Optional.of(NextStep.FINISH))
                    && !verifyAll(log.state(), parallel(visit, () -> {}, progress))) {
                return true;
            }
            Optional<Turn> turn = log.channel().takeTurn(log.state().epoch().job(), Visit.TURN_PATIENCE);
            if (!turn.isPresent()) {
                return false;
            }
            try (Turn held = turn.get()) {
                log.channel().refresh();
                MeetingState state = log.state(log.channel().log());
                myStep(state)
                        .filter(step -> step != NextStep.PLAY)
                        .ifPresent(step -> take(state, step, parallel(visit, held::renewIfDue, progress)));
                return true;
            }
        } catch (Suspension e) {
            return false;
        } catch (BadInputException full) {
            new MeetingNotices(session.vault(), log.channel().id()).leave(String.valueOf(full.getMessage()));
            return false;
        }
    }

    /** Checks the finishes that followed this user's own, and reads the result if there is one. Returns whether it had to object. */
    boolean objectsToFinishes(Visit visit) {
        MeetingState state = log.state();
        if (state.phase() == Phase.CANCELLED
                || !state.members().isPresent(log.channel().me())) {
            return false;
        }
        try {
            if (closings.hasNewFinishesIn(state)) {
                verify(state, parallel(visit, () -> {}, step -> {}));
                closings.noteFinishesIn(state);
            }
            state.epoch()
                    .conclusion()
                    .filter(last -> last.event() instanceof MeetingEvent.ProtocolStep)
                    .ifPresent(last -> results.read(state, last.origin()));
            return false;
        } catch (Suspension e) {
            return false;
        } catch (BadLinkException e) {
            object(state, e);
            return true;
        }
    }

    /** Done before queueing, so that keyholders verify side by side. Returns false after objecting. */
    private boolean verifyAll(MeetingState state, Tally.Parallel parallel) {
        if (!checkDealtKey(new EpochTally(log.channel(), state))) {
            return false;
        }
        try {
            verify(state, parallel);
            return true;
        } catch (BadLinkException e) {
            object(state, e);
            return false;
        }
    }

    private void verify(MeetingState state, Tally.Parallel parallel) {
        EpochTally epoch = new EpochTally(log.channel(), state);
        results.rememberVerified(
                workers.compute(() -> epoch.tally(parallel).verify(epoch.links(), results.verified())));
    }

    private void take(MeetingState state, NextStep step, Tally.Parallel parallel) {
        EpochTally epoch = new EpochTally(log.channel(), state);
        try {
            if (step == NextStep.UPGRADE) {
                post(state, step, log.entryFor(new MeetingEvent.Upgraded()));
            } else if (step == NextStep.ANNOUNCE_KEY) {
                DealtKey dealt = DealtKey.of(share(state.epoch()));
                post(
                        state,
                        step,
                        log.entryFor(new MeetingEvent.KeyAnnounced(Bytes.of(dealt.key()), Bytes.of(dealt.roster()))));
            } else if (checkDealtKey(epoch)) {
                (step == NextStep.FINISH ? finish(epoch, parallel) : Optional.of(shift(epoch, step, parallel)))
                        .ifPresent(entry -> post(state, step, entry));
            }
        } catch (BadLinkException e) {
            object(state, e);
        } catch (ProtocolFault e) {
            throw new Refusal(Refusal.Code.UNTRUSTED, String.valueOf(e.getMessage()), e);
        }
    }

    /** An answer, a change or a withdrawal. The note of an answer that adds a layer is that layer's secret. */
    private OutgoingEntry shift(EpochTally epoch, NextStep step, Tally.Parallel parallel) {
        MeetingState state = epoch.state();
        Seat seat = mySeat(state);
        byte[] me = log.channel().me().bytes().toArray();
        ProvenTally tally = epoch.tally(parallel);
        Optional<byte[]> layer = step == NextStep.ENTER && ProvenTallyDecision.addsLayer(state, seat)
                ? Optional.of(ProvenTally.newLayer())
                : Optional.empty();
        Supplier<byte[]> standing = () -> notes.of(
                requireNonNull(epoch.chain().standing().get(seat.email()))
                        .answer()
                        .get(),
                epoch);
        Supplier<byte[]> next = () -> notes.of(seat.ownAnswer().get(), epoch);
        TallyStep taken = workers.compute(() -> switch (step) {
            case ENTER ->
                tally.repeat(
                        epoch.links(),
                        me,
                        next.get(),
                        seat.isRequired(state.method().rule()),
                        layer);
            case CHANGE -> tally.changeTo(epoch.links(), me, standing.get(), next.get());
            default -> tally.withdraw(epoch.links(), me, standing.get());
        });
        return new OutgoingEntry(
                ProvenTallyDecision.keyOf(
                        state.epoch(), step, layer.map(ProvenTally::layerHash).map(Bytes::of)),
                Bytes.of(taken.body()),
                layer.map(Bytes::of).orElse(Bytes.EMPTY));
    }

    /** The finish, or the request for consent that has to come first. Nothing, if the meeting has moved on meanwhile. */
    private Optional<OutgoingEntry> finish(EpochTally epoch, Tally.Parallel parallel) {
        MeetingState state = epoch.state();
        Seat seat = mySeat(state);
        byte[] secret = state.method().quorum().isPresent()
                ? share(state.epoch())
                : log.noteAt(requireNonNull(epoch.chain().keyholders().get(seat.email()))
                                .origin())
                        .toArray();
        TallyStep taken = workers.compute(() -> epoch.tally(parallel)
                .finish(epoch.closedLinks(), log.channel().me().bytes().toArray(), secret, results.verified()));
        FinishedClosing finished = FinishedClosing.of(epoch, seat.email());
        // Once recorded, the closing counts as revealed. So it had better still stand.
        log.channel().refresh();
        if (!isStillDue(state, NextStep.FINISH, log.state(log.channel().log()))) {
            return Optional.empty();
        }
        Set<Email> lacking = closings.record(finished, state);
        return Optional.of(
                lacking.isEmpty()
                        ? new OutgoingEntry(
                                ProvenTallyDecision.keyOf(state.epoch(), NextStep.FINISH, Optional.empty()),
                                epoch.padded(taken.body()),
                                finished.toFields().encode())
                        : log.entryFor(new MeetingEvent.ConsentAsked(lacking)));
    }

    private void post(MeetingState state, NextStep step, OutgoingEntry entry) {
        log.appendIf(entry, now -> isStillDue(state, step, now));
    }

    private boolean isStillDue(MeetingState planned, NextStep step, MeetingState now) {
        return now.epoch().number() == planned.epoch().number()
                && myStep(now).equals(Optional.of(step))
                && lastLink(now).equals(lastLink(planned))
                && mySeat(now).answer().equals(mySeat(planned).answer());
    }

    private static Optional<Long> lastLink(MeetingState state) {
        return state.epoch()
                .chain()
                .flatMap(chain -> chain.links().stream().reduce((earlier, later) -> later))
                .map(link -> link.origin().sequence());
    }

    private void object(MeetingState state, BadLinkException bad) {
        EventOrigin step = state.epoch().chain().get().links().get(bad.link()).origin();
        UserId me = log.channel().me();
        MeetingEvent.Objected objection = new MeetingEvent.Objected(step.sequence());
        if (!Objections.linkToJudge(state, me, objection).isPresent()) {
            throw ChannelFault.sentBy(log.entryAt(step), bad.getMessage() + ".");
        }
        log.appendIf(
                log.entryFor(objection),
                now -> Objections.linkToJudge(now, me, objection).isPresent());
    }

    /** With a quorum, reports a failure and returns false unless this user's share is of the announced key. */
    private boolean checkDealtKey(EpochTally epoch) {
        Optional<TallyChain.AnnouncedKey> wrong = epoch.chain().dealtKey().filter(announced -> {
            DealtKey own = DealtKey.of(share(epoch.state().epoch()));
            return !announced.key().equals(Bytes.of(own.key()))
                    || !announced.roster().equals(Bytes.of(own.roster()));
        });
        wrong.ifPresent(announced -> log.reportFailure(
                epoch.state().epoch(), Texts.get("step.other-key", Contacts.of(announced.announcer()))));
        return !wrong.isPresent();
    }

    private byte[] share(Epoch epoch) {
        return Engine.share(
                        session,
                        new KeyserverRequest.GetShare(
                                log.channel().id(),
                                DEAL,
                                "elgamal",
                                256,
                                epoch.method().quorum().getAsInt(),
                                epoch.shareholders(),
                                epoch.shareholders().indexOf(log.channel().me()) + 1))
                .share()
                .toArray();
    }

    private Seat mySeat(MeetingState state) {
        return state.seatOf(log.channel().me()).get();
    }

    private Optional<NextStep> myStep(MeetingState state) {
        return state.seatOf(log.channel().me()).flatMap(state::nextStep);
    }

    private Tally.Parallel parallel(Visit visit, Runnable keepTurn, Consumer<Progress> progress) {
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
                            keepTurn.run();
                            T result = task.apply(index);
                            progress.accept(new Progress(
                                    Texts.get("progress.turn"), done.incrementAndGet(), count, Optional.empty()));
                            return result;
                        },
                        CpuMeter.off());
            }
        };
    }
}
