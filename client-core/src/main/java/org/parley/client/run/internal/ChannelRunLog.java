package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.parley.api.Draft;
import org.parley.api.ProtocolFault;
import org.parley.api.spi.LoggedParty;
import org.parley.api.spi.Lot;
import org.parley.api.spi.RunLog;
import org.parley.api.spi.Suspension;
import org.parley.api.spi.Workers;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.Turn;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.channel.internal.Visit;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** A channel as the log that a protocol is played over. */
final class ChannelRunLog implements RunLog {
    /** How long computing that may never end goes on before it is asked again whether anyone wants it. */
    private static final Duration STRETCH = Duration.ofSeconds(1);

    private final RunJob job;
    private final Channel channel;
    private final Session session;
    private final Channels channels;
    private final Workers workers;
    private final Visit visit;
    private final Consumer<JobOutcome> listener;
    private final Steps steps;
    private final KeyTags keys = new KeyTags();
    private final int me;
    private final AtomicLong stepsPassed = new AtomicLong();
    private volatile JobOutcome whenSuspended = new JobOutcome.Working(Optional.empty());
    private volatile boolean attempting;
    private volatile long computingSince = System.nanoTime();
    private volatile @Nullable Turn turn;

    ChannelRunLog(
            RunJob job,
            Session session,
            Channels channels,
            Workers workers,
            Visit visit,
            Consumer<JobOutcome> listener) {
        this.job = job;
        this.channel = job.channel();
        this.session = session;
        this.channels = channels;
        this.workers = workers;
        this.visit = visit;
        this.listener = listener;
        this.steps = new Steps(job);
        this.me = steps.partyOf(session.person());
    }

    int me() {
        return me;
    }

    /** Why the protocol was left with a {@link Suspension}. */
    JobOutcome whenSuspended() {
        return whenSuspended;
    }

    @Override
    public byte[] salt() {
        return job.salt().toArray();
    }

    @Override
    public List<Integer> senders(String key) {
        return steps.senders(key);
    }

    @Override
    public boolean has(int sender, String key) {
        return steps.find(sender, key).isPresent();
    }

    @Override
    public void await(String step, Supplier<List<Integer>> missing) {
        await(step, missing, Optional.empty());
    }

    @Override
    public void awaitWithin(String step, Supplier<List<Integer>> missing, Duration limit) {
        await(step, missing, Optional.of(limit));
    }

    private void await(String step, Supplier<List<Integer>> missing, Optional<Duration> limit) {
        long start = System.nanoTime();
        boolean patient = true;
        while (true) {
            int head = channel.log().head();
            List<Person> absent = missing.get().stream()
                    .map(party -> job.roster().get(party - 1))
                    .collect(toList());
            if (absent.isEmpty()) {
                return;
            }
            requireLive();
            Optional<Duration> left = limit.map(all -> all.minusNanos(System.nanoTime() - start));
            // A visit that posts first asks the relay once more, so that no message which is there counts as late.
            if (left.filter(Duration::isNegative).isPresent() && (!patient || !visit.posting())) {
                return;
            }
            JobOutcome waiting = new JobOutcome.Waiting(head, step, absent, limit.isPresent());
            if (channel.log().head() > head) {
                continue;
            }
            if (!patient || !visit.posting()) {
                throw suspend(waiting);
            }
            // The turn is for computing. Held while waiting, it would keep everyone else queueing.
            releaseTurn();
            channel.report(step, absent, false);
            listener.accept(waiting);
            workers.idle(() -> channel.await(
                    () -> channel.log().head() > head
                            || channel.fault().isPresent()
                            || visit.stopped().getAsBoolean(),
                    left.filter(time -> time.compareTo(visit.linger()) < 0)
                            .map(time -> time.isNegative() ? Duration.ZERO : time.plusMillis(1))
                            .orElse(visit.linger())));
            if (channel.log().head() == head && !visit.stopped().getAsBoolean()) {
                channel.refresh();
            }
            patient = channel.log().head() > head;
        }
    }

    @Override
    public byte[] message(int sender, String key) {
        VerifiedEntry post = steps.find(sender, key).orElseThrow(IllegalStateException::new);
        try {
            return keys.unwrap(channel.payload(post)).toArray();
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.MALFORMED ? ChannelFault.sentBy(post, e.getMessage()) : e;
        } finally {
            computingSince = System.nanoTime();
        }
    }

    @Override
    public byte[] note(String key) {
        Bytes note = channel.note(steps.find(me, key).orElseThrow(IllegalStateException::new));
        computingSince = System.nanoTime();
        return note.toArray();
    }

    @Override
    public void post(String key, int recipient, Supplier<Draft<byte[], byte[]>> attempt) {
        while (mustPost(key, attempt)) {
            Optional<Person> to = recipient == EVERYONE
                    ? Optional.empty()
                    : Optional.of(job.roster().get(recipient - 1));
            OutgoingEntry outgoing = outgoing(Steps.keyOf(job.name(), key, false), to, attempt);
            if (!job.guard().isPresent() && mayExposeSender(key)) {
                channel.appendIf(outgoing, log -> !steps.halt().isPresent());
            } else if (!job.guard().isPresent()) {
                channel.append(outgoing);
            } else if (!channel.appendIf(outgoing, job.guard().get()).isPresent()) {
                throw suspend(new JobOutcome.Working(Optional.empty()));
            }
            listener.accept(new JobOutcome.Working(Optional.empty()));
        }
    }

    @Override
    public void postInTurn(String key, Function<OptionalInt, Draft<byte[], byte[]>> attempt) {
        String logKey = Steps.keyOf(job.name(), key, true);
        Function<List<Integer>, Draft<byte[], byte[]>> after = before ->
                attempt.apply(before.isEmpty() ? OptionalInt.empty() : OptionalInt.of(before.get(before.size() - 1)));
        while (mustPost(key, () -> after.apply(senders(key)))) {
            workers.idle(
                    () -> turn = channel.takeTurn(logKey, Visit.TURN_PATIENCE).orElse(null));
            if (turn == null) {
                throw suspend(new JobOutcome.Working(Optional.empty()));
            }
            try {
                channel.refresh();
                List<Integer> before = senders(key);
                if (!before.contains(me)) {
                    channel.appendIf(
                            outgoing(logKey, Optional.empty(), () -> after.apply(before)),
                            log -> senders(key).equals(before)
                                    && !steps.halt().isPresent()
                                    && job.guard().map(guard -> guard.test(log)).orElse(true));
                }
            } finally {
                releaseTurn();
            }
            listener.accept(new JobOutcome.Working(Optional.empty()));
            if (!job.guard().map(guard -> guard.test(channel.log())).orElse(true)) {
                throw suspend(new JobOutcome.Working(Optional.empty()));
            }
        }
    }

    @Override
    public Optional<byte[]> loadCheckpoint(String name) {
        return session.vault().cached(checkpointFile(name)).map(Bytes::toArray);
    }

    @Override
    public void saveCheckpoint(String name, byte[] value) {
        session.vault().cache(checkpointFile(name), Bytes.of(value));
    }

    @Override
    public byte[] keyShare(String cryptosystem, int keyBits, int threshold) {
        List<UserId> roster = job.roster().stream().map(Person::id).collect(toList());
        KeyserverRequest.GetShare request =
                new KeyserverRequest.GetShare(channel.id(), job.name(), cryptosystem, keyBits, threshold, roster, me);

        if (!visit.posting() && !Engine.cachedShare(session, request).isPresent()) {
            requireLive();
            throw suspend(new JobOutcome.Working(Optional.empty()));
        }
        DealtShare dealt = fetch(request);
        keys.add(request.dealId(), dealt.tag());
        return dealt.share().toArray();
    }

    @Override
    public List<Lot> lots(int partner, String kind) {
        UserId other = job.roster().get(partner - 1).id();
        return Deposit.all(channels, session).stream()
                .filter(deposit ->
                        deposit.partner().id().equals(other) && deposit.kind().equals(kind))
                .map(deposit -> deposit.lotFor(job))
                .collect(toList());
    }

    @Override
    public void beforeHeavyWork() {
        if (attempting && !visit.posting()) {
            throw suspend(new JobOutcome.Working(Optional.empty()));
        }
    }

    @Override
    public void checkStopped() {
        Optional.ofNullable(turn).ifPresent(Turn::renewIfDue);
        // A halt cancels only work towards a post: a result that the log before it determines still stands.
        if (visit.stopped().getAsBoolean() || attempting) {
            requireLive();
        }
    }

    @Override
    public void stillComputing() {
        beforeHeavyWork();
        checkStopped();
        if (System.nanoTime() - computingSince < STRETCH.toNanos()) {
            return;
        }
        // Other runs get the core in between.
        workers.idle(this::listenForHalt);
        // What leads up to a step that is in the log has ended before, and will again.
        if (stepsPassed.get() >= steps.takenBy(me)) {
            requireLive();
            if (!visit.posting()) {
                throw suspend(new JobOutcome.Working(Optional.empty()));
            }
        }
        computingSince = System.nanoTime();
    }

    private void listenForHalt() {
        try {
            if (visit.posting()) {
                channel.refresh();
            }
        } catch (Refusal e) {
            // A relay that is away for a moment must not cost the work so far. After a restore, that work is void.
            if (!e.isTemporary() || !channel.equals(channels.get(channel.id()))) {
                throw e;
            }
        }
    }

    /** Behind a halt, such a step would give a first result to those who have started the run again without its sender. */
    private boolean mayExposeSender(String key) {
        return job.roster().size() > 2 && job.protocol().mayReveal(job.setup(), LoggedParty.stepOf(key));
    }

    private DealtShare fetch(KeyserverRequest.GetShare request) {
        if (!Engine.cachedShare(session, request).isPresent()) {
            requireLive();
        }
        try {
            return Engine.share(session, request);
        } catch (Refusal e) {
            // It would refuse every party the same, so the run ends for all.
            throw e.isTemporary() || e.code() == Refusal.Code.UNTRUSTED || e.code() == Refusal.Code.UNKNOWN_VERSION
                    ? e
                    : new ProtocolFault("The keyserver deals no key for this run. " + e.getMessage());
        }
    }

    private void releaseTurn() {
        if (turn != null) {
            turn.close();
            turn = null;
        }
    }

    private boolean mustPost(String key, Supplier<Draft<byte[], byte[]>> attempt) {
        if (has(me, key)) {
            stepsPassed.incrementAndGet();
            computingSince = System.nanoTime();
            return false;
        }
        requireLive();
        if (!visit.posting()) {
            // A step is this party's to take only if it waits for nobody, and the attempt is what tells.
            outgoing(key, Optional.empty(), attempt);
            throw suspend(new JobOutcome.Working(Optional.empty()));
        }
        return true;
    }

    private OutgoingEntry outgoing(String key, Optional<Person> recipient, Supplier<Draft<byte[], byte[]>> attempt) {
        attempting = true;
        try {
            Draft<byte[], byte[]> draft = attempt.get();
            requireLive();
            return new OutgoingEntry(key, keys.wrap(Bytes.of(draft.message())), Bytes.of(draft.note()), recipient);
        } finally {
            attempting = false;
        }
    }

    private void requireLive() {
        Optional<VerifiedEntry> halt = steps.halt();
        if (halt.isPresent()) {
            throw suspend(new JobOutcome.Halted(halt.get()));
        }
        channel.requireSound();
        if (visit.stopped().getAsBoolean()) {
            throw suspend(new JobOutcome.Working(Optional.empty()));
        }
    }

    private Suspension suspend(JobOutcome outcome) {
        whenSuspended = outcome;
        return new Suspension();
    }

    private String checkpointFile(String name) {
        return JobProgress.scratchFolder(channel.id()) + "/"
                + Bytes.hash("checkpoint", Bytes.utf8(job.name()), Bytes.utf8(name))
                        .hex();
    }
}
