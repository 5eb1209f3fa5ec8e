package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.client.account.internal.Session;
import org.parley.client.vault.internal.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Body;
import org.parley.wire.internal.log.Change;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.Header;
import org.parley.wire.internal.log.RunState;
import org.parley.wire.internal.log.SignedHeader;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.pki.Person;
import org.parley.wire.internal.pki.SealingKey;
import org.parley.wire.internal.rpc.Appended;
import org.parley.wire.internal.rpc.Page;
import org.parley.wire.internal.rpc.RelayRequest;

/** One channel: its log as far as it has been fetched and verified, and the ways to add to it. Thread-safe. */
public final class Channel {
    /** A letter made ready for the relay. */
    record Sealed(String key, Envelope message, Bytes note, Optional<UserId> recipient, Optional<Change> change) {}

    private final ChannelId id;
    private final Session session;
    private final Consumer<Channel> onNews;
    private final LogCache cache;
    private final Keyring keyring;
    private final Bodies bodies;
    private final Verifier verifier;
    private final Object fetching = new Object();
    private final Map<Long, Fields> parsed = new ConcurrentHashMap<>();
    private volatile Log log = Log.EMPTY;
    private volatile @Nullable ChannelFault fault;
    private volatile Instant relayTime = Instant.EPOCH;

    Channel(ChannelId id, Session session, Consumer<Channel> onNews) {
        this.id = id;
        this.session = session;
        this.onNews = onNews;
        this.cache = new LogCache(session.vault(), id);
        this.keyring = new Keyring(id, session.person().id(), session.secrets().sealing());
        this.bodies = new Bodies(id, session, cache, keyring);
        this.verifier = new Verifier(id, session, bodies, keyring);
    }

    Channel loadCache() {
        try {
            verifier.accept(cache.load(), true);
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
        return relayTime;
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
            int before = log.head();
            boolean wasFaulty = fault != null;
            try {
                verifier.accept(fetchAfter(before), false);
                fault = null;
            } catch (ChannelFault e) {
                fault = e;
            } catch (Refusal e) {
                if (e.code() != Refusal.Code.UNKNOWN_VERSION || !session.relay().isConnected()) {
                    throw e;
                }
                // One channel from a later release must not keep the others from being read.
                fault = new ChannelFault(e.getMessage());
            } finally {
                Log verified = verifier.log();
                log = verified;
                cache.save(verified.posts(), before);
            }
            changed = log.head() > before || (!wasFaulty && fault != null);
        }
        if (changed) {
            wake();
            onNews.accept(this);
        }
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
    public Bytes payload(Post post) {
        try {
            return bodies.content(post.entry())
                    .orElseThrow(() -> ChannelFault.sentBy(post, "it does not decrypt."))
                    .payload();
        } catch (Refusal e) {
            throw blame(post, e);
        }
    }

    /** A post's payload as named fields. */
    public Fields fields(Post post) {
        return read(post, fields -> fields);
    }

    /** Parses a post's payload. Whatever the parser finds malformed is blamed on the sender. */
    public <T> T read(Post post, Function<Fields, T> parser) {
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
    public Bytes note(Post post) {
        return bodies.note(post.entry());
    }

    /** Appends a letter, and returns the post that stands under its key: an earlier one, if there is one. */
    public Post append(Letter letter) {
        return send(seal(letter, Optional.empty()), Optional.empty()).orElseThrow(IllegalStateException::new);
    }

    /** Appends a letter directly behind a log that meets {@code condition}, or gives up once the log does not. */
    public Optional<Post> appendIf(Letter letter, Predicate<Log> condition) {
        while (true) {
            // Sealed anew if the key changes first, so that nothing follows a removal under the key from before it.
            if (!condition.test(log)) {
                return log.find(session.person().id(), letter.key());
            }
            Bytes key = log.key();
            Optional<Post> stored = send(
                    seal(letter, Optional.empty()), Optional.of(now -> now.key().equals(key) && condition.test(now)));
            if (stored.isPresent() || log.key().equals(key)) {
                return stored;
            }
        }
    }

    /** Tells the relay where the run stands, unless this device has said just that. */
    public void report(String step, List<Person> waitingFor, boolean ended) {
        RunState state = new RunState(
                log.head(), step, waitingFor.stream().map(Person::id).collect(toList()), ended);
        Bytes encoded = state.toFields().encode();
        if (log.hasMember(session.person().id()) && !cache.reported().equals(Optional.of(encoded))) {
            session.relay().call(new RelayRequest.SetState(id, state));
            cache.saveReported(encoded);
        }
    }

    /** The ways to change who is in this channel. */
    public Members members() {
        return new Members(this, session, keyring);
    }

    /** Queues for the relay's turn at a step, or gives up after {@code patience}. */
    public Optional<Turn> takeTurn(String step, Duration patience) {
        return Turn.take(session, id, step, patience);
    }

    SecretKey key(Log under) {
        return keyring.find(under.key())
                .orElseThrow(() -> new Refusal(Refusal.Code.FORBIDDEN, "You are no longer a member of this channel."));
    }

    Sealed seal(Letter letter, Optional<Change> change) {
        if (letter.recipient().isPresent()) {
            Person to = letter.recipient().get();
            Bytes sealed = SealingKey.seal(
                    to.sealingKey(), context(letter), new Envelope.Content(List.of(), letter.payload()).encode());
            return new Sealed(
                    letter.key(),
                    new Envelope(Optional.empty(), List.of(), sealed),
                    letter.note(),
                    Optional.of(to.id()),
                    change);
        }
        return seal(letter, key(log), List.of(), List.of(), change);
    }

    Sealed seal(
            Letter letter,
            SecretKey key,
            List<Envelope.Grant> grants,
            List<Certificate> newcomers,
            Optional<Change> change) {
        Envelope.Content content = new Envelope.Content(
                newcomers.stream().map(Certificate::encoded).collect(toList()), letter.payload());
        Envelope envelope = new Envelope(Optional.of(key.id()), grants, key.encrypt(context(letter), content.encode()));
        return new Sealed(letter.key(), envelope, letter.note(), Optional.empty(), change);
    }

    Optional<Post> send(Sealed sealed, Optional<Predicate<Log>> condition) {
        UserId me = session.person().id();
        List<Bytes> contents = List.of(sealed.message().encode(), bodies.sealNote(sealed.key(), sealed.note()));
        Body message = bodies.upload(contents.get(0));
        Body note = bodies.upload(contents.get(1));
        List<Bytes> attachments = contents.stream()
                .filter(content -> Body.of(content).isAttached())
                .collect(toList());
        while (true) {
            requireSound();
            Log base = log;
            Optional<Post> standing = base.find(me, sealed.key());
            if (standing.isPresent()
                    || !condition.map(holds -> holds.test(base)).orElse(true)) {
                return standing;
            }
            Header header = new Header(
                    id,
                    me,
                    sealed.key(),
                    base.head(),
                    base.history(),
                    message,
                    note,
                    sealed.recipient(),
                    sealed.change());
            Appended answer = session.relay()
                    .call(new RelayRequest.Append(
                            SignedHeader.sign(header, session.secrets().signing()),
                            attachments,
                            condition.map(present -> (long) base.head())));
            refresh();
            requireSound();
            boolean conflict = answer.outcome() == Appended.Outcome.CONFLICT;
            if (conflict
                    ? log.head() == base.head()
                    : !log.find(me, sealed.key()).isPresent()) {
                throw ChannelFault.relayed(
                        answer.sequence(), "is missing, although the relay has said that it is there");
            }
        }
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

    private Bytes context(Letter letter) {
        return Envelope.context(id, session.person().id(), letter.key());
    }

    private List<Entry> fetchAfter(int known) {
        List<Entry> entries = new ArrayList<>();
        Page page;
        do {
            page = read((long) known + entries.size());
            entries.addAll(page.entries());
        } while (!page.entries().isEmpty() && known + entries.size() < page.head());
        if (known + entries.size() != page.head()) {
            throw ChannelFault.relayed(Math.min(page.head(), (long) known + entries.size()) + 1, "is missing");
        }
        relayTime = page.now();
        return entries;
    }

    private Page read(long after) {
        try {
            return session.relay().call(new RelayRequest.Read(id, after));
        } catch (Refusal e) {
            if (e.code() == Refusal.Code.MALFORMED) {
                throw ChannelFault.relayed(after + 1, "or a later one cannot be read");
            }
            if (e.code() == Refusal.Code.FORBIDDEN && log.head() > 0) {
                throw new ChannelFault(
                        "The relay no longer has this channel. It may have been restored from an older backup.");
            }
            throw e;
        }
    }

    private static RuntimeException blame(Post post, Refusal refusal) {
        return refusal.code() == Refusal.Code.MALFORMED ? ChannelFault.sentBy(post, refusal.getMessage()) : refusal;
    }
}
