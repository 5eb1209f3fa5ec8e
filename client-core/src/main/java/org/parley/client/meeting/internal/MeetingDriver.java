package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.parley.api.Progress;
import org.parley.api.Protocols;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.internal.state.AllowedActions;
import org.parley.client.meeting.internal.state.DecisionProtocol;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.meeting.internal.state.MeetingResult;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.MeetingStatus;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.run.internal.Engine;
import org.parley.client.run.internal.JobOutcome;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.BadLinkException;
import org.parley.wire.Refusal;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** Looks after one meeting for this user: takes their steps, and works out how things stand. */
final class MeetingDriver {
    final MeetingLog log;
    final AnswerOutbox answers;
    final AccountChanges accounts;
    final MailReports mail;
    final MeetingLinks links;
    private final Directory directory;
    private final Engine engine;
    private final TallySteps tally;
    private final TallyResults results;
    private final MprosSteps mpros;
    private final UserId me;
    private volatile Optional<Progress> progress = Optional.empty();

    MeetingDriver(Channel channel, Session session, Directory directory, Engine engine, Protocols protocols) {
        this.log = new MeetingLog(channel, session);
        this.answers = new AnswerOutbox(log, this::allowedToPost, session.vault(), session.clock(), protocols);
        this.accounts = new AccountChanges(log, session, directory);
        this.mail = new MailReports(log, session, this::status);
        this.links = new MeetingLinks(log, session);
        this.directory = directory;
        this.engine = engine;
        this.tally = new TallySteps(log, session, engine.workers());
        this.results = new TallyResults(log, session.vault());
        this.mpros = new MprosSteps(log, engine, protocols);
        this.me = channel.me();
    }

    /** Does all that can be done now. {@code onProgress} is called from the threads that compute. */
    void visit(Visit visit, Runnable onProgress) {
        if (withChannelFault(log.state()).fault().isPresent()) {
            return;
        }
        try {
            catchUpOnAccounts();
            links.updatePreview();
            answers.deliverKept();
            answers.closeIfPastDeadline();
            takeSteps(visit, step -> {
                progress = Optional.of(step);
                onProgress.run();
            });
        } catch (ChannelFault e) {
            log.channel().stopAt(e);
        } finally {
            progress = Optional.empty();
        }
        if (!visit.stopped().getAsBoolean()) {
            reportToRelay(log.state());
        }
    }

    /** In a meeting that has ended, only for someone who has come back with a new account. */
    void catchUpOnAccounts() {
        MeetingState state = withChannelFault(log.state());
        boolean returned = state.members().arrivals().values().stream()
                .map(MeetingMembers.Arrival::person)
                .anyMatch(other -> !other.id().equals(me)
                        && state.members().isPresent(me)
                        && other.email().equals(state.members().person(me).email()));
        boolean wanted = !state.epoch().isConcluded()
                || status(state).isUnderWay()
                || (returned
                        && (!state.seatOf(me).isPresent() || state.members().isOrganiser(me)));
        if (wanted
                && !state.fault().isPresent()
                && state.phase() != Phase.CANCELLED
                && state.members().isPresent(me)) {
            accounts.catchUp();
        }
    }

    MeetingSnapshot snapshot() {
        MeetingState state = log.state();
        Optional<Answer> kept = answers.kept();
        return new MeetingSnapshot(
                log.channel().id().toString(),
                allowed(state),
                new MeetingSnapshot.OnDevice(
                        kept.isPresent() ? kept : answers.standing(state),
                        kept.isPresent(),
                        answers.notice(),
                        progress),
                state.members().arrivals().values().stream()
                        .map(MeetingMembers.Arrival::person)
                        .collect(toMap(Person::id, directory::shown)));
    }

    /** Refuses if the log cannot be believed. */
    AllowedActions allowedToPost(MeetingState state) {
        withChannelFault(state).fault().ifPresent(fault -> {
            throw new Refusal(Refusal.Code.UNTRUSTED, fault);
        });
        return allowed(state);
    }

    private AllowedActions allowed(MeetingState state) {
        return new AllowedActions(withChannelFault(state), status(state), me);
    }

    private void takeSteps(Visit visit, Consumer<Progress> listener) {
        while (!visit.stopped().getAsBoolean()) {
            MeetingState state = withChannelFault(log.state());
            Optional<DecisionProtocol.NextStep> step = state.seatOf(me).flatMap(state::nextStep);
            if (step.equals(Optional.of(DecisionProtocol.NextStep.PLAY))) {
                mpros.play(state, visit, listener);
                return;
            } else if (step.isPresent()
                    ? !tally.take(visit, listener)
                    : state.fault().isPresent() || !tally.objectsToFinishes(visit)) {
                return;
            }
        }
    }

    private MeetingStatus status(MeetingState state) {
        Optional<MeetingResult> result = Optional.empty();
        Optional<String> fault = log.channel().fault().map(ChannelFault::getMessage);
        Optional<Set<UserId>> runAwaits = Optional.empty();
        try {
            result = state.epoch().conclusion().map(conclusion -> resultIn(state, conclusion));
            if (!fault.isPresent()
                    && state.seatOf(me).flatMap(state::nextStep).equals(Optional.of(DecisionProtocol.NextStep.PLAY))) {
                // While this device computes, it has a step to take; replaying the run to find that out would only
                // double the work.
                JobOutcome outcome = progress.isPresent()
                        ? new JobOutcome.Working(progress)
                        : mpros.play(state, Visit.LOOK, step -> {});
                fault = outcome instanceof JobOutcome.Failed failed ? Optional.of(failed.reason()) : fault;
                runAwaits = Optional.of(
                        outcome instanceof JobOutcome.Waiting waiting
                                ? waiting.missing().stream().map(Person::id).collect(toSet())
                                : Set.of(me));
            }
        } catch (BadLinkException e) {
            // There is no result to show, and the next visit objects.
        } catch (ChannelFault e) {
            fault = Optional.of(e.getMessage());
        } catch (Refusal e) {
            // Offline, the last entry's body may not be here yet.
            fault = e.isTemporary() ? fault : Optional.of(e.getMessage());
        }
        return MeetingStatus.of(state, me, result, fault, runAwaits);
    }

    private MeetingResult resultIn(MeetingState state, Epoch.Conclusion conclusion) {
        if (conclusion.event() instanceof MeetingEvent.FailureReported failure) {
            return MeetingResult.failed(
                    Texts.get("state.reported", Contacts.of(conclusion.origin().sender()), failure.reason()));
        } else if (conclusion.event() instanceof MeetingEvent.Declined) {
            return MeetingResult.failed(
                    Texts.get("state.refused", Contacts.of(conclusion.origin().sender())));
        } else if (conclusion.event() instanceof MeetingEvent.ResultReported reported) {
            return log.channel()
                    .read(
                            log.entryAt(conclusion.origin()),
                            entry -> MeetingResult.from(
                                    reported.result(),
                                    state.slots().size(),
                                    state.roster().size()));
        }
        return results.read(state, conclusion.origin());
    }

    private MeetingState withChannelFault(MeetingState state) {
        return log.channel()
                .fault()
                .filter(fault -> !state.fault().isPresent())
                .map(fault -> state.stoppedBy(fault.getMessage()))
                .orElse(state);
    }

    /** Whoever wrote the last entry tells the relay where things stand, in words that do not depend on the result. */
    private void reportToRelay(MeetingState state) {
        mail.report();
        Channel channel = log.channel();
        List<VerifiedEntry> entries = channel.log().posts();
        if (state.epoch().isConcluded() || state.phase() == Phase.CANCELLED) {
            engine.dropSecrets(channel);
            // Whoever has seen it end says so, since a restore may have lost the report and it would never expire.
            channel.report("done", List.of(), true);
        } else if (entries.get(entries.size() - 1).sender().id().equals(me)
                // A run reports its own steps.
                && !state.seatOf(me).flatMap(state::nextStep).equals(Optional.of(DecisionProtocol.NextStep.PLAY))) {
            channel.report(
                    state.isBeforeClosing() ? "answer" : "finish",
                    status(state).awaited().due().stream()
                            .map(Seat::holder)
                            .filter(Optional::isPresent)
                            .map(Optional::get)
                            .collect(toList()),
                    false);
        }
    }
}
