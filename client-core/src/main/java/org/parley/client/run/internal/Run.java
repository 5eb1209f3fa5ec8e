package org.parley.client.run.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Progress;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.client.account.Contact;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.channel.internal.Visit;
import org.parley.client.run.RunStatus;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** One plain run: a channel whose first entry holds the {@link RunTerms}, and whose first members are the parties. */
final class Run {
    static final String JOIN = "join";
    static final String DECLINE = "decline";
    static final String CANCEL = "cancel";

    static final String JOB = "run";
    static final String FAIL = "fail";

    private final Channel channel;
    private final Session session;
    private final Directory directory;
    private final Engine engine;
    private final Protocols protocols;
    private final List<Person> roster;
    private final RunTerms terms;
    private final Optional<String> obstacle;
    private final String reveals;

    Run(Channel channel, Session session, Directory directory, Engine engine, Protocols protocols) {
        this.channel = channel;
        this.session = session;
        this.directory = directory;
        this.engine = engine;
        this.protocols = protocols;
        Log log = channel.log();
        VerifiedEntry opening = log.posts().get(0);
        this.roster = rosterOf(log);
        this.terms = channel.read(opening, fields -> RunTerms.from(fields, roster.size()));
        this.obstacle = terms.obstacle(protocols);
        this.reveals = obstacle.isPresent() ? terms.reveals() : terms.revealsBy(protocol());
    }

    /** The parties in order. */
    static List<Person> rosterOf(Log log) {
        VerifiedEntry opening = log.posts().get(0);
        return opening.change().get().added(opening.sender().id()).stream()
                .distinct()
                .map(log::person)
                .collect(toList());
    }

    Channel channel() {
        return channel;
    }

    List<Person> roster() {
        return roster;
    }

    RunTerms terms() {
        return terms;
    }

    /** Whether this user has agreed to make this run again whenever its stock is low. */
    boolean refills() {
        return joining().isPresent()
                && !obstacle.isPresent()
                && !isHalted()
                && protocol().refills(terms.setup());
    }

    boolean includesMe() {
        return roster.stream()
                .anyMatch(party -> party.id().equals(session.person().id()));
    }

    /** The post whose note holds this user's input. The starter's is the opening. */
    Optional<VerifiedEntry> joining() {
        VerifiedEntry opening = channel.log().posts().get(0);
        return opening.sender().id().equals(session.person().id())
                ? Optional.of(opening)
                : channel.log().find(session.person().id(), JOIN);
    }

    /** Posts the input, and tells whether it is the one that stands. */
    boolean join(Input given) {
        obstacle.ifPresent(problem -> {
            throw new BadInputException(problem);
        });
        // Planning can take seconds, so the terms are checked only now, not for every invitation.
        Setup setup = terms.setup().toResume(protocol());
        setup.check(protocol());
        Input input = protocol().normalize(given);
        setup.check(protocol(), input);
        Bytes note = Bytes.of(terms.inputCodec(protocol()).encode(input));
        return channel.note(joining().orElseGet(() -> channel.append(new OutgoingEntry(JOIN, Bytes.EMPTY, note))))
                .equals(note);
    }

    /** Does what the visit allows, and says where the run stands then. */
    RunStatus advance(Visit visit, Consumer<RunStatus> listener) {
        Optional<JobOutcome> result = JobProgress.resultOf(session.vault(), channel, JOB);
        if (result.isPresent()) {
            return status(result.get());
        }
        Optional<VerifiedEntry> joining = joining();
        if (obstacle.isPresent() || !joining.isPresent()) {
            return withoutPlaying();
        }
        RunJob job = new RunJob(
                channel,
                JOB,
                protocol(),
                terms.setup().toResume(protocol()),
                roster,
                terms.salt(),
                () -> terms.inputCodec(protocol())
                        .decode(channel.note(joining.get()).toArray()),
                Run::halts,
                Optional.empty());
        JobOutcome outcome = engine.play(job, visit, meanwhile -> listener.accept(status(meanwhile)));

        if (visit.posting() && !visit.stopped().getAsBoolean()) {
            tellOthers(outcome);
        }
        return status(outcome);
    }

    private void tellOthers(JobOutcome outcome) {
        // Not every party checks every message, so those who would wait for ever are told.
        if (outcome instanceof JobOutcome.Failed failed
                && failed.lasting()
                && !firstHalt().isPresent()) {
            halt(FAIL, new Fields().put("reason", failed.reason()));
        } else if (outcome instanceof JobOutcome.Done) {
            channel.report("done", List.of(), true);
        }
    }

    void halt(String how, Fields details) {
        channel.append(new OutgoingEntry(how, details.encode(), Bytes.EMPTY));
        channel.report(how, List.of(), true);
    }

    /** The status of a run that this user has just entered. */
    RunStatus entered() {
        return status(new JobOutcome.Working(Optional.empty()));
    }

    boolean isHalted() {
        return firstHalt().isPresent();
    }

    private RunStatus withoutPlaying() {
        Optional<JobOutcome> ended = firstHalt()
                .<JobOutcome>map(JobOutcome.Halted::new)
                .map(Optional::of)
                .orElseGet(() -> channel.fault().map(fault -> new JobOutcome.Failed(fault.getMessage(), false)));
        RunStatus.State state = obstacle.isPresent() ? RunStatus.State.NEEDS_PROTOCOL : RunStatus.State.INVITED;
        return ended.map(this::status)
                .orElseGet(
                        () -> status(state, List.of(session.person()), Optional.empty(), Optional.empty(), obstacle));
    }

    private RunStatus status(JobOutcome outcome) {
        if (outcome instanceof JobOutcome.Done done) {
            return status(
                    RunStatus.State.DONE, List.of(), Optional.empty(), Optional.of(done.result()), Optional.empty());
        } else if (outcome instanceof JobOutcome.Waiting waiting) {
            return status(
                    RunStatus.State.WAITING,
                    holdingUp(waiting.missing()),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty());
        } else if (outcome instanceof JobOutcome.Working working) {
            return status(
                    RunStatus.State.YOUR_TURN,
                    List.of(session.person()),
                    working.progress(),
                    Optional.empty(),
                    Optional.empty());
        } else if (outcome instanceof JobOutcome.Failed failed) {
            return ended(RunStatus.State.FAILED, failed.reason());
        }
        VerifiedEntry halt = ((JobOutcome.Halted) outcome).by();
        Contact who = Contacts.of(halt.sender());
        return switch (halt.key()) {
            case FAIL ->
                ended(RunStatus.State.FAILED, who + " reports: " + channel.read(halt, fields -> fields.text("reason")));
            case DECLINE -> ended(RunStatus.State.CANCELLED, who + " declined to take part.");
            case CANCEL -> ended(RunStatus.State.CANCELLED, who + " cancelled the run.");
            default -> ended(RunStatus.State.CANCELLED, who + " left the run.");
        };
    }

    /** Whoever has not joined holds the run up, whichever party this one happens to need next. */
    private List<Person> holdingUp(List<Person> needed) {
        Set<UserId> joined =
                channel.log().posts().stream().map(post -> post.sender().id()).collect(toSet());
        List<Person> absent =
                roster.stream().filter(party -> !joined.contains(party.id())).collect(toList());
        return absent.isEmpty() ? needed : absent;
    }

    private RunStatus ended(RunStatus.State state, String why) {
        return status(state, List.of(), Optional.empty(), Optional.empty(), Optional.of(why));
    }

    private RunStatus status(
            RunStatus.State state,
            List<Person> waitingFor,
            Optional<Progress> progress,
            Optional<Result> result,
            Optional<String> problem) {
        long steps = channel.log().posts().stream()
                .filter(post -> post.key().startsWith(JOB + "/")
                        && post.sender().id().equals(session.person().id()))
                .count();
        return new RunStatus(
                channel.id().toString(),
                terms.protocol(),
                terms.setup(),
                contacts(roster),
                reveals,
                state,
                contacts(waitingFor),
                (int) steps,
                progress,
                result,
                problem);
    }

    private Optional<VerifiedEntry> firstHalt() {
        return channel.log().posts().stream().filter(Run::halts).findFirst();
    }

    static boolean halts(VerifiedEntry post) {
        return Set.of(DECLINE, CANCEL, FAIL).contains(post.key())
                || post.change()
                        .filter(change -> !change.removed(post.sender().id()).isEmpty())
                        .isPresent();
    }

    Protocol<?> protocol() {
        return terms.protocolIn(protocols).orElseGet(() -> protocols.named(terms.protocol()));
    }

    private List<Contact> contacts(List<Person> people) {
        return people.stream().map(directory::shown).collect(toList());
    }
}
