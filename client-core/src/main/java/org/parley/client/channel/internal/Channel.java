package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Session;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.RelayRequest;

/** One channel: its log as far as it has been fetched and verified, and the ways to add to it. Thread-safe. */
public final class Channel {
    /** Whoever hands out this user's channels. */
    interface Keeper {
        void grew(Channel channel);

        /** {@code successor} follows the relay's branch of a history that has parted. */
        void replace(Channel successor);
    }

    private final ChannelId id;
    private final Session session;
    private final Keeper keeper;
    private final LogCache cache;
    private final Keyring keyring;
    private final Bodies bodies;
    private final Verifier verifier;
    private final Fetcher fetcher;
    private final Sealer sealer;
    private final LostHistory lostHistory;
    private final Object fetching = new Object();
    private final Map<Long, Fields> parsed = new ConcurrentHashMap<>();
    private volatile Log log = Log.EMPTY;
    private volatile @Nullable ChannelFault fault;
    private volatile boolean superseded;
    /** The generation of the log in the cache. */
    private long saved = Fetcher.UNKNOWN;

    Channel(ChannelId id, Session session, Keeper keeper, LostHistory lostHistory) {
        this.id = id;
        this.session = session;
        this.keeper = keeper;
        this.cache = new LogCache(session.vault(), id);
        this.keyring = new Keyring(id, session.person().id(), session.secrets().sealing());
        this.fetcher = new Fetcher(id, session, cache);
        this.sealer = new Sealer(id, me(), keyring);
        this.lostHistory = lostHistory;
        this.bodies = new Bodies(id, session, cache, keyring, fetcher::generation);
        this.verifier = new Verifier(id, session, bodies, keyring);
    }

    Channel loadCache() {
        LogCache.Prefix cached = cache.load();
        fetcher.resumeIn(cached.generation());
        saved = cached.generation();
        if (saved == Fetcher.UNKNOWN) {
            lostHistory.generationsOf(id).forEach(fetcher::follow);
        }
        return load(cached.entries());
    }

    private Channel load(List<Entry> verified) {
        try {
            verifier.accept(verified, true);
        } catch (ChannelFault | Refusal e) {
            // Part of the cache is gone, such as the page with this user's key. The next refresh fetches the rest.
        }
        log = verifier.log();
        return this;
    }

    public ChannelId id() {
        return id;
    }

    public Log log() {
        return log;
    }

    /** Why the last refresh stopped short of the relay's head, if it did. */
    public Optional<ChannelFault> fault() {
        return Optional.ofNullable(fault);
    }

    /** The relay's clock at the last refresh. */
    public Instant relayTime() {
        return fetcher.relayTime();
    }

    /** Whether another object has taken this one's place after a fork. This one then takes nothing more. */
    public boolean isSuperseded() {
        return superseded;
    }

    /** Whether the relay has been restored since this channel was opened, or a branch that was lost is still to be mended. */
    public boolean mayHaveLostEntries() {
        return log.posts().get(0).time().toEpochMilli() < generation()
                || lostHistory.generationsOf(id).stream().anyMatch(lost -> lost != generation());
    }

    public UserId me() {
        return session.person().id();
    }

    /** The relay's generation in which this log is known to be the start of the relay's. */
    public long generation() {
        return fetcher.generation();
    }

    public Certificate certificateOf(UserId member) {
        return verifier.certificateOf(member);
    }

    /** What the first entry says. Its field {@code kind} tells what the channel is for. */
    public Fields opening() {
        return fields(log.posts().get(0));
    }

    /** What the channel is for, or the empty string if its first entry is not there or cannot be read. */
    public String kind() {
        try {
            return log.head() == 0 ? "" : opening().text("kind");
        } catch (ChannelFault | Refusal e) {
            return "";
        }
    }

    /** Fetches and verifies what is new. A bad entry is not thrown but kept as the channel's {@link #fault}. */
    public void refresh() {
        boolean changed;
        synchronized (fetching) {
            requireCurrent();
            int before = log.head();
            boolean wasFaulty = fault != null;
            try {
                fetch();
                fault = null;
            } catch (ChannelFault e) {
                fault = e;
            } catch (Refusal e) {
                fault = faultIn(e);
            }
            changed = log.head() > before || wasFaulty != (fault != null);
        }
        if (changed) {
            wake();
            keeper.grew(this);
        }
    }

    /** Another branch of this channel, from entries that were verified before they went into the vault. */
    public Channel readOnlyBranch(List<Entry> entries) {
        Channel branch = new Channel(id, session, keeper, lostHistory).load(entries);
        branch.superseded = true;
        return branch;
    }

    /** Waits until {@code condition} holds or time is up. It is tested again whenever the log grows. */
    public synchronized void await(BooleanSupplier condition, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void wake() {
        notifyAll();
    }

    /** How many of a log's posts this user can open. The one that removed them is under a key that they never got. */
    public int legibleIn(Log log) {
        boolean removed = !log.hasMember(session.person().id())
                && log.posts()
                        .get(log.head() - 1)
                        .change()
                        .filter(Change.Remove.class::isInstance)
                        .isPresent();
        return removed ? log.head() - 1 : log.head();
    }

    /** What a post says, fetching its body if that is not here yet. */
    public Bytes payload(VerifiedEntry post) {
        try {
            return bodies.content(post.entry())
                    .orElseThrow(() -> ChannelFault.sentBy(post, "it does not decrypt."))
                    .payload();
        } catch (Refusal e) {
            throw blame(post, e);
        }
    }

    /** What a post says to all members. Nothing, if its sender has made it unreadable to any of them, so that all find the same. */
    public Optional<Bytes> payloadForAll(VerifiedEntry post) {
        // Any member can grant another a key that the rest lack. Only one that has been in force is known to all.
        return bodies.payloadForAll(
                post.entry(),
                key -> log.posts().stream()
                        .limit(post.sequence())
                        .filter(earlier ->
                                earlier.change().filter(Verifier::setsKey).isPresent())
                        .anyMatch(earlier ->
                                bodies.envelope(earlier.entry()).key().equals(Optional.of(key))));
    }

    /** A post's payload as named fields. */
    public Fields fields(VerifiedEntry post) {
        return read(post, fields -> fields);
    }

    /** Parses a post's payload. Whatever the parser finds malformed is blamed on the sender. */
    public <T> T read(VerifiedEntry post, Function<Fields, T> parser) {
        try {
            Fields fields = parsed.get(post.sequence());
            if (fields == null) {
                fields = Fields.decode(payload(post));
                parsed.put(post.sequence(), fields);
            }
            return parser.apply(fields);
        } catch (Refusal e) {
            throw blame(post, e);
        } catch (BadInputException e) {
            throw ChannelFault.sentBy(post, String.valueOf(e.getMessage()));
        }
    }

    /** The note of one of this user's own posts. */
    public Bytes note(VerifiedEntry post) {
        return bodies.note(post.entry());
    }

    /** Appends an entry, and returns the post that stands under its key: an earlier one, if there is one. */
    public VerifiedEntry append(OutgoingEntry outgoing) {
        return sender().send(sealer.seal(outgoing, log, Optional.empty()), Optional.empty())
                .orElseThrow(IllegalStateException::new);
    }

    /** Appends an entry directly behind a log that meets {@code condition}, or gives up once the log does not. */
    public Optional<VerifiedEntry> appendIf(OutgoingEntry outgoing, Predicate<Log> condition) {
        while (true) {
            // Sealed anew if the key changes first, so that nothing follows a removal under the key from before it.
            if (!condition.test(log)) {
                return log.find(session.person().id(), outgoing.key());
            }
            Bytes key = log.key();
            Optional<VerifiedEntry> stored = sender().send(
                            sealer.seal(outgoing, log, Optional.empty()),
                            Optional.of(now -> now.key().equals(key) && condition.test(now)));
            if (stored.isPresent() || log.key().equals(key)) {
                return stored;
            }
        }
    }

    /** Tells the relay where the run stands, unless this device has said just that. */
    public void report(String step, List<Person> waitingFor, boolean ended) {
        RunState state = new RunState(
                log.head(), step, waitingFor.stream().map(Person::id).collect(toList()), ended);
        Bytes encoded = state.toFields().put("generation", generation()).encode();
        if (fault == null
                && !superseded
                && log.hasMember(me())
                && !cache.reported().equals(Optional.of(encoded))) {
            session.relay().call(new RelayRequest.SetState(id, state));
            cache.saveReported(encoded);
        }
    }

    /** The ways to change who is in this channel. */
    public Members members() {
        return new Members(this, session, keyring, sealer, sender());
    }

    /** Queues for the relay's turn at a step, or gives up after {@code patience}. */
    public Optional<Turn> takeTurn(String step, Duration patience) {
        return Turn.take(session.relay(), id, step, patience);
    }

    /** Records a fault that showed only when a body was opened. The next refresh forgets it, so that it is met afresh. */
    public void stopAt(ChannelFault found) {
        fault = found;
    }

    /** Throws the channel's fault, if it has one. */
    public void requireSound() {
        ChannelFault current = fault;
        if (current != null) {
            throw current;
        }
    }

    void requireCurrent() {
        if (superseded) {
            throw new Refusal(Refusal.Code.UNAVAILABLE, Texts.get("restored.moving"));
        }
    }

    private Sender sender() {
        return new Sender(this, session, bodies);
    }

    private void fetch() {
        if (cache.hasExpired()) {
            throw new ChannelFault(Texts.get("expired"));
        }
        int before = log.head();
        Optional<List<Entry>> entries = fetcher.after(verifier);
        if (!entries.isPresent()) {
            giveWay();
            requireCurrent();
        }
        try {
            verifier.accept(entries.get(), false);
        } finally {
            log = verifier.log();
            if (saved != Fetcher.UNKNOWN && saved != generation()) {
                session.noteRestore(generation());
                fetcher.supplyChunks(log);
            }
            cache.save(log.posts(), saved == generation() ? before : 0, generation());
            saved = generation();
        }
        lostHistory.requireSafe(this);
    }

    /** Has a new object follow the relay's branch, so that whatever is computing on this one stops. */
    private void giveWay() {
        lostHistory.keep(this);
        Channel successor = new Channel(id, session, keeper, lostHistory);
        successor.saved = saved;
        successor.fetcher.follow(generation());
        try {
            successor.enter(log.posts().stream()
                    .filter(post -> post.sender().id().equals(me())
                            && post.change()
                                    .filter(Change.Join.class::isInstance)
                                    .isPresent())
                    .reduce((earlier, later) -> later)
                    .map(this::note));
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.FORBIDDEN
                    ? new ChannelFault(Texts.get("restored.outside", Contacts.of(log.owner())))
                    : e;
        }
        superseded = true;
        wake();
        keeper.replace(successor);
    }

    /** Reads the channel, first joining by the link with that seed if the relay's branch lacks this user. */
    private void enter(Optional<Bytes> seed) {
        try {
            refresh();
        } catch (Refusal e) {
            if (e.code() != Refusal.Code.FORBIDDEN || !seed.isPresent()) {
                throw e;
            }
            members().join(seed.get());
        }
    }

    /** One channel that has expired, or is from a later release, must not keep the others from being read. */
    private ChannelFault faultIn(Refusal refusal) {
        if (refusal.code() == Refusal.Code.EXPIRED && log.head() > 0) {
            cache.markExpired();
            return new ChannelFault(Texts.get("expired"));
        }
        if (refusal.code() == Refusal.Code.UNKNOWN_VERSION && session.relay().isConnected()) {
            return new ChannelFault(refusal.getMessage());
        }
        throw refusal;
    }

    private static RuntimeException blame(VerifiedEntry post, Refusal refusal) {
        return refusal.code() == Refusal.Code.MALFORMED ? ChannelFault.sentBy(post, refusal.getMessage()) : refusal;
    }
}
