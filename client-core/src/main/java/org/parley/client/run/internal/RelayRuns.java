package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Setup;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Observers;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.Visit;
import org.parley.client.run.RunStatus;
import org.parley.client.run.Runs;
import org.parley.client.run.StockLevel;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Certificate;

/** {@link Runs} over the relay. */
public final class RelayRuns implements Runs {
    public static final String KIND = RunTerms.KIND;

    private final Session session;
    private final Directory directory;
    private final Channels channels;
    private final Engine engine;
    private final Protocols protocols;
    private final Refills refills;
    private final Restarts restarts;
    private final Observers<RunStatus> observers = new Observers<>();
    private final Map<String, RunStatus> lastTold = new ConcurrentHashMap<>();

    public RelayRuns(Session session, Directory directory, Channels channels, Engine engine, Protocols protocols) {
        this.session = session;
        this.directory = directory;
        this.channels = channels;
        this.engine = engine;
        this.protocols = protocols;
        this.refills = new Refills(
                session, directory, channels, channel -> readable(channel).findFirst());
        this.restarts = new Restarts(id -> channels.ofKind(KIND).stream()
                .filter(channel -> channel.id().equals(id))
                .flatMap(this::readable)
                .findFirst());
    }

    @Override
    public RunStatus start(
            String title,
            String name,
            List<String> with,
            OptionalInt size,
            Map<String, String> parameters,
            Input given) {
        Protocol<?> protocol = protocols.named(name);
        Input input = protocol.normalize(given);
        Set<Email> others = new LinkedHashSet<>();
        for (String typed : with) {
            Email email = TypedValues.email(typed);
            Texts.require(!email.equals(session.person().email()) && others.add(email), "run.twice", email);
        }
        Setup setup = Setup.toStart(protocol, others.size() + 1, size, parameters, input);
        setup.check(protocol);
        setup.check(protocol, input);
        return open(
                Bytes.random(ChannelId.LENGTH),
                RunTerms.of(protocol, setup).titled(title, Optional.empty()),
                List.copyOf(others),
                input);
    }

    @Override
    public RunStatus restart(String id, List<String> without, OptionalInt size) {
        channels.refresh();
        Run last = run(channels.find(KIND, id));
        RunStatus status = status(last);
        Texts.require(status.isMine(), "run.starter-only");
        if (status.state() == RunStatus.State.DONE) {
            requireUnfinished(last);
        }
        List<Email> others = new ArrayList<>(
                last.seats().addresses().subList(1, status.parties().size()));
        without.forEach(typed -> Texts.require(others.remove(TypedValues.email(typed)), "run.no-party", typed));
        Texts.require(!others.isEmpty(), "run.alone");
        int wanted = status.people().stream()
                .filter(party -> others.contains(new Email(party.contact().email())))
                .mapToInt(party -> party.wantedSize().orElse(0))
                .reduce(status.setup().size(), Math::max);
        Protocol<?> protocol = protocols.named(status.protocol());
        Input input = last.inputIn(last.joining().get());
        Setup setup = Setup.toStart(
                protocol,
                others.size() + 1,
                OptionalInt.of(size.orElse(wanted)),
                status.setup().parameters(),
                input);
        setup.check(protocol);
        setup.check(protocol, input);
        List<Email> staying = withMe(others);
        restarts.after(last)
                .ifPresent(next -> Texts.require(
                        !next.isHalted()
                                && next.seats().addresses().equals(staying)
                                && next.terms().setup().size() == setup.size(),
                        "run.restarted",
                        next.channel().id()));
        restarts.requireNobodyExposed(last, staying);
        if (!last.isHalted() && !last.channel().fault().isPresent()) {
            last.halt(Run.CANCEL, new Fields().put(Run.RESTART, true));
            // Someone may have taken a step meanwhile.
            restarts.requireNobodyExposed(last, staying);
        }
        return open(
                Restarts.nonceAfter(last),
                RunTerms.of(protocol, setup).titled(status.title(), Optional.of(status.id())),
                others,
                input);
    }

    private List<Email> withMe(List<Email> others) {
        return Stream.concat(Stream.of(session.person().email()), others.stream())
                .collect(toList());
    }

    /** The starter's part. Someone who comes late by the link of a run that was started again is admitted to the new one. */
    private void fillSeats(Run run) {
        Channel channel = run.channel();
        if (!run.roster().get(0).id().equals(channel.me()) || channel.fault().isPresent()) {
            return;
        }
        if (run.isHalted()) {
            restarts.after(run).ifPresent(this::fillSeats);
        } else {
            run.seats().fill(directory);
        }
        readable(channel).findFirst().filter(now -> !restarts.isInviting(now)).ifPresent(this::endInvitations);
    }

    private void endInvitations(Run run) {
        if (run.channel().log().hasMember(run.channel().me())
                && !run.channel().fault().isPresent()) {
            run.seats().endInvitations(session);
        }
        restarts.before(run).ifPresent(this::endInvitations);
    }

    private RunStatus open(Bytes nonce, RunTerms terms, List<Email> others, Input input) {
        List<Certificate> registered = new ArrayList<>();
        others.forEach(email -> directory.lookUp(email).ifPresent(registered::add));
        List<Email> seats = withMe(others);
        Protocol<?> protocol = protocols.named(terms.protocol());
        Channel channel = channels.open(
                nonce,
                registered.size() == others.size()
                        ? terms.toFields(protocol)
                        : terms.toFields(seats, RunLink.issue(session, seats)),
                Bytes.of(terms.inputCodec(protocol).encode(input)),
                registered);
        new RunSeats(channel).fill(directory);
        Run run = run(channel);
        RunStatus status = run.entered();
        new RunMail(session).report(run, status);
        return status;
    }

    @Override
    public String link(String id) {
        Channel channel = run(channels.find(KIND, id)).channel();
        return RunLink.of(channel).text(session, channel);
    }

    @Override
    public String invitation(String id) {
        Run run = run(channels.find(KIND, id));
        return RunLink.of(run.channel()).message(session, run);
    }

    @Override
    public RunStatus accept(String pasted) {
        Link link = TypedValues.link(pasted);
        Link.Ticket ticket =
                link.ticket().filter(Link.Ticket::forRun).orElseThrow(() -> Texts.refusal("run.not-a-link"));
        session.requireOwn(link);
        try {
            Run run = run(channels.find(KIND, channels.join(ticket).id().toString()));
            Texts.require(run.includesMe(), "run.contested", session.person().email());
            return status(run);
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.FORBIDDEN ? new BadInputException(e.getMessage(), e) : e;
        }
    }

    @Override
    public RunStatus askForSize(String id, Input input) {
        Run run = unfinished(id);
        run.askForSize(input);
        return status(run);
    }

    @Override
    public Optional<Input> ownInput(String id) {
        Run run = run(channels.find(KIND, id));
        return run.joining().map(run::inputIn);
    }

    @Override
    public Protocols protocols() {
        return protocols;
    }

    @Override
    public RunStatus join(String id, Input input) {
        Run run = unfinished(id);
        restarts.before(run)
                .ifPresent(
                        last -> restarts.requireNobodyExposed(last, run.seats().addresses()));
        if (!run.join(input)) {
            throw new BadInputException("You have joined this run with another input, and that one stands.");
        }
        return run.entered();
    }

    @Override
    public RunStatus decline(String id) {
        return halt(id, Run.DECLINE);
    }

    @Override
    public RunStatus cancel(String id) {
        return halt(id, Run.CANCEL);
    }

    @Override
    public RunStatus status(String id) {
        return status(run(channels.find(KIND, id)));
    }

    @Override
    public List<RunStatus> list() {
        return channels.ofKind(KIND).stream()
                .flatMap(this::readable)
                .map(run -> channels.ifReadable(run.channel(), channel -> status(run)))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .collect(toList());
    }

    @Override
    public List<StockLevel> stock() {
        Map<List<Object>, StockLevel> levels = new LinkedHashMap<>();
        for (Deposit deposit : Deposit.all(channels, session)) {
            levels.merge(
                    List.of(deposit.partner().id(), deposit.kind()),
                    new StockLevel(directory.shown(deposit.partner()), deposit.kind(), deposit.left()),
                    (one, other) -> new StockLevel(one.partner(), one.kind(), one.left() + other.left()));
        }
        return List.copyOf(levels.values());
    }

    @Override
    public Subscription watch(Consumer<RunStatus> listener) {
        return observers.add(listener);
    }

    /** Takes all steps that can be taken in this run. */
    public void visit(Channel channel, Visit visit) {
        readable(channel).forEach(this::fillSeats);
        readable(channel).forEach(run -> {
            RunStatus status = run.advance(visit, this::tell);
            tell(status);
            if (!visit.stopped().getAsBoolean()) {
                new RunMail(session).report(run, status);
            }
            // Only a client that stays online has idle time.
            if (status.state() == RunStatus.State.DONE
                    && !visit.linger().isZero()
                    && engine.workers().isIdle()) {
                refills.topUp(run);
            }
        });
    }

    /** Ends a run for all its parties. */
    public static void fail(Channel run, String reason) {
        run.append(
                new OutgoingEntry(Run.FAIL, new Fields().put("reason", reason).encode(), Bytes.EMPTY));
        run.report(Run.FAIL, List.of(), true);
    }

    private RunStatus status(Run run) {
        return run.advance(Visit.LOOK, status -> {});
    }

    private void tell(RunStatus status) {
        if (!status.equals(lastTold.put(status.id(), status))) {
            observers.publish(status);
        }
    }

    private RunStatus halt(String id, String how) {
        channels.refresh();
        Run run = run(channels.find(KIND, id));
        if (status(run).state() != RunStatus.State.DONE || !refills.isNextAfter(run)) {
            requireUnfinished(run);
        }
        run.halt(how, new Fields());
        return status(run);
    }

    private Run unfinished(String id) {
        channels.refresh();
        Run run = run(channels.find(KIND, id));
        requireUnfinished(run);
        return run;
    }

    private void requireUnfinished(Run run) {
        RunStatus status = status(run);
        if (status.state() == RunStatus.State.DONE || run.isHalted()) {
            throw new BadInputException(
                    "This run has ended. " + status.problem().orElse("It has its result."));
        }
        if (run.channel().fault().isPresent()) {
            throw new Refusal(
                    Refusal.Code.UNTRUSTED, run.channel().fault().get().getMessage());
        }
    }

    private Run run(Channel channel) {
        try {
            return new Run(channel, session, directory, engine, protocols);
        } catch (ChannelFault e) {
            throw new Refusal(Refusal.Code.MALFORMED, e.getMessage(), e);
        }
    }

    private Stream<Run> readable(Channel channel) {
        return channels.ifReadable(channel, this::run)
                .filter(Run::includesMe)
                .map(Stream::of)
                .orElse(Stream.empty());
    }
}
