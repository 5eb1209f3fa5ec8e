package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;

/** {@link Runs} over the relay. */
public final class RelayRuns implements Runs {
    public static final String KIND = RunTerms.KIND;

    private final Session session;
    private final Directory directory;
    private final Channels channels;
    private final Engine engine;
    private final Protocols protocols;
    private final Refills refills;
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
    }

    @Override
    public RunStatus start(
            String name, List<String> with, OptionalInt size, Map<String, String> parameters, Input given) {
        Protocol<?> protocol = protocols.named(name);
        Input input = protocol.normalize(given);
        Set<Email> others = new LinkedHashSet<>();
        for (String typed : with) {
            Email email = TypedValues.email(typed);
            if (email.equals(session.person().email()) || !others.add(email)) {
                throw new BadInputException(
                        email + " would be in the run twice. Name each of the others once, and not yourself.");
            }
        }
        Setup setup = Setup.toStart(protocol, others.size() + 1, size, parameters, input);
        setup.check(protocol);
        setup.check(protocol, input);
        RunTerms terms = RunTerms.of(protocol, setup);
        Bytes note = Bytes.of(terms.inputCodec(protocol).encode(input));
        Channel channel = channels.open(
                terms.toFields(),
                note,
                others.stream().map(directory::registered).collect(toList()));
        return run(channel).entered();
    }

    @Override
    public RunStatus join(String id, Input input) {
        Run run = unfinished(id);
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
                .map(this::status)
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
        readable(channel).forEach(run -> {
            RunStatus status = run.advance(visit, this::tell);
            tell(status);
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
