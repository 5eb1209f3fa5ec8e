package org.parley.client.run.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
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
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Person;

/** One plain run: a channel whose first entry holds the {@link RunTerms}, and whose {@link RunSeats} hold the parties. */
final class Run {
    static final String JOIN = "join";
    static final String DECLINE = "decline";
    static final String CANCEL = "cancel";

    static final String RESTART = "restart";
    static final String JOB = "run";
    static final String FAIL = "fail";

    private static final Duration RESTART_TIME = Duration.ofMinutes(10);

    private final Channel channel;
    private final Session session;
    private final Directory directory;
    private final Engine engine;
    private final Protocols protocols;
    private final RunSeats seats;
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
        this.seats = new RunSeats(channel);
        this.roster = seats.roster();
        this.terms = channel.read(
                opening, fields -> RunTerms.from(fields, seats.addresses().size()));
        this.obstacle = terms.obstacle(protocols);
        this.reveals = obstacle.isPresent() ? terms.reveals() : terms.revealsBy(protocol());
    }

    RunSeats seats() {
        return seats;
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

    Input inputIn(VerifiedEntry joining) {
        return terms.inputCodec(protocol()).decode(channel.note(joining).toArray());
    }

    /** Posts the size that a run would have if its starter had this input. */
    void askForSize(Input given) {
        Input input = protocol().normalize(given);
        Texts.require(input.lines().size() > terms.setup().size(), "run.fits");
        Setup larger = Setup.toStart(
                protocol(),
                terms.setup().parties(),
                OptionalInt.empty(),
                terms.setup().toResume(protocol()).parameters(),
                input);
        larger.check(protocol());
        larger.check(protocol(), input);
        channel.append(new OutgoingEntry(RunPeople.SIZE + larger.size(), Bytes.EMPTY, Bytes.EMPTY));
    }

    /** Does what the visit allows, and says where the run stands then. */
    RunStatus advance(Visit visit, Consumer<RunStatus> listener) {
        Optional<JobOutcome> result = JobProgress.resultOf(session.vault(), channel, JOB);
        if (result.isPresent()) {
            return status(result.get());
        }
        Optional<VerifiedEntry> joining = joining();
        if (obstacle.isPresent() || !joining.isPresent() || !seats.isSettled()) {
            return withoutPlaying();
        }
        RunJob job = new RunJob(
                channel,
                JOB,
                protocol(),
                terms.setup().toResume(protocol()),
                roster,
                terms.salt(),
                () -> inputIn(joining.get()),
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
        return seats.isSettled() ? status(new JobOutcome.Working(Optional.empty())) : withoutPlaying();
    }

    /** Whether this party has taken a step after which others may know something of the result. A restore may have lost that step. */
    boolean mayHaveRevealed(Person party) {
        return channel.mayHaveLostEntries()
                || JobProgress.resultOf(session.vault(), channel, JOB).isPresent()
                || channel.log().posts().stream()
                        .filter(post -> post.sender().id().equals(party.id()))
                        .map(post -> Steps.stepIn(JOB, post.key()))
                        .filter(Optional::isPresent)
                        .anyMatch(step -> obstacle.isPresent()
                                || protocol().mayReveal(terms.setup().toResume(protocol()), step.get()));
    }

    /** Whether the starter has just ended this run in order to start it again. */
    boolean isBeingRestarted() {
        return firstHalt()
                .filter(halt -> halt.key().equals(CANCEL)
                        && halt.time()
                                .plus(RESTART_TIME)
                                .isAfter(session.clock().instant()))
                .filter(halt -> channel.read(halt, fields -> fields.flag(RESTART)))
                .isPresent();
    }

    boolean isHalted() {
        return firstHalt().isPresent() || seats.surplus().isPresent();
    }

    private RunStatus withoutPlaying() {
        if (seats.surplus().isPresent()) {
            return ended(
                    RunStatus.State.FAILED,
                    Texts.get("run.contested", seats.surplus().get().email()));
        }
        Optional<JobOutcome> ended = firstHalt()
                .<JobOutcome>map(JobOutcome.Halted::new)
                .map(Optional::of)
                .orElseGet(() -> channel.fault().map(fault -> new JobOutcome.Failed(fault.getMessage(), false)));
        RunStatus.State state = obstacle.isPresent() ? RunStatus.State.NEEDS_PROTOCOL : RunStatus.State.INVITED;
        if (!ended.isPresent() && !obstacle.isPresent() && joining().isPresent()) {
            boolean mine = roster.get(0).id().equals(channel.me());
            Optional<Person> doubted = mine ? seats.contradictingPins(directory) : Optional.empty();
            // Once all are there, the starter has to withdraw the link.
            return status(
                    mine && seats.isFull() && !doubted.isPresent()
                            ? RunStatus.State.YOUR_TURN
                            : RunStatus.State.WAITING,
                    roster.subList(0, 1),
                    Optional.empty(),
                    Optional.empty(),
                    doubted.map(person -> Texts.get("friend.key-changed", person.email())));
        }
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
                    RunStatus.State.WAITING, waiting.missing(), Optional.empty(), Optional.empty(), Optional.empty());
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
            case DECLINE -> ended(RunStatus.State.CANCELLED, Texts.get("run.declined", who));
            case CANCEL -> ended(RunStatus.State.CANCELLED, Texts.get("run.cancelled", who));
            default -> ended(RunStatus.State.CANCELLED, Texts.get("run.left", who));
        };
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
        List<RunParty> people = new RunPeople(channel, seats, directory).all();
        // Whoever has not joined holds the run up, whichever party this one happens to need next.
        List<Contact> absent = people.stream()
                .filter(party -> party.attendance() != RunParty.Attendance.JOINED)
                .map(RunParty::contact)
                .collect(toList());
        return new RunStatus(
                channel.id().toString(),
                terms.protocol(),
                terms.setup(),
                people.stream().map(RunParty::contact).collect(toList()),
                reveals,
                state,
                state == RunStatus.State.WAITING && !absent.isEmpty() ? absent : contacts(waitingFor),
                (int) steps,
                progress,
                result,
                problem,
                terms.title(),
                people,
                terms.replaces());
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
