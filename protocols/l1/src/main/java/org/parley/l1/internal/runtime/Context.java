package org.parley.l1.internal.runtime;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.Seed;
import org.parley.l1.Library;
import org.parley.l1.Player;
import org.parley.l1.internal.syntax.Type;

/** One player's part in one run, as the standard libraries see it. */
public final class Context implements Player {
    /** Starts the names of the built-in functions' own messages, which no program can send or read. */
    private static final String INTERNAL = "\0";

    private static final int MAX_OUTPUT_LINES = 100_000;
    private static final int MAX_OUTPUT_CHARACTERS = 16 << 20;

    final StrandScheduler scheduler = new StrandScheduler();
    final Rounds rounds;
    final Agreements agreements;
    final RunClock clock;
    final List<String> output = new ArrayList<>();

    private final Party party;
    private final Host host;
    private final Map<String, String> files;
    private final List<Library> libraries;
    private final Notes notes;
    private final Seed secret;
    private final Map<Integer, List<Packet.Message>> buffers = new TreeMap<>();
    private final Map<Class<?>, Object> states = new HashMap<>();
    private long outputCharacters;
    private int draws;

    Context(Party party, Host host, Map<String, String> files, List<Library> libraries) {
        this.party = party;
        this.host = host;
        this.files = files;
        this.libraries = libraries;
        this.notes = new Notes(party);
        this.rounds = new Rounds(party, host, notes);
        this.agreements = new Agreements(rounds);
        this.clock = new RunClock(notes, host);
        this.secret = party.keep("seed", Codec.bytes(Seed.BYTES).map(Seed::new, Seed::bytes), Seed::random);
    }

    @Override
    public int id() {
        return party.index();
    }

    @Override
    public int players() {
        return party.setup().parties();
    }

    @Override
    public BigInteger random(BigInteger bound) {
        if (bound.signum() <= 0) {
            throw new IllegalArgumentException("the bound of a random number must be positive");
        }
        return freshSeed().below(bound);
    }

    @Override
    public <T> T concurrently(Supplier<T> work) {
        return scheduler.concurrently(work);
    }

    @Override
    public void send(int to, String name, Object value) {
        Packet.Message message = message(name, value);
        recipients(to).forEach(recipient -> dispatch(recipient, List.of(message)));
    }

    @Override
    public <T> T read(Class<T> type, String name) {
        return take(type, checked(name), "the message " + quoted(name));
    }

    /** Whether all recipients got the message before the time-out, if there is one. */
    public boolean sendSync(int to, String name, Object value, OptionalInt timeoutMillis) {
        send(to, name, value);
        return await(rounds.receipt(recipients(to)), timeoutMillis, "a receipt for " + quoted(name));
    }

    public void buffer(int to, String name, Object value) {
        Packet.Message message = message(name, value);
        recipients(to)
                .forEach(recipient -> buffers.computeIfAbsent(recipient, absent -> new ArrayList<>())
                        .add(message));
    }

    public void flush() {
        buffers.forEach(this::dispatch);
        buffers.clear();
    }

    /** Whether a message of that name is there before the time-out. */
    public boolean waitFor(String name, int timeoutMillis) {
        return await(() -> rounds.has(checked(name)), OptionalInt.of(timeoutMillis), "the message " + quoted(name));
    }

    /** Sends one player a built-in function's own message. */
    public void tell(int to, String step, Object value) {
        dispatch(to, List.of(new Packet.Message(INTERNAL + id() + step, Values.encode(value))));
    }

    /** Waits for what {@link #tell} sent. */
    public <T> T hear(Class<T> type, int from, String step) {
        return take(type, INTERNAL + from + step, "player " + from + " to make the same call");
    }

    /** Like {@link #tell}, for bytes. */
    public void tellBytes(int to, String step, byte[] bytes) {
        dispatch(to, List.of(new Packet.Message(INTERNAL + id() + step, bytes)));
    }

    public <T> T hearBytes(int from, String step, Codec<T> codec) {
        return decode(next(INTERNAL + from + step, "player " + from + " to make the same call"), codec::decode);
    }

    /** Fails the run with the complaint, now or before anything later from {@code partner} is read, if their value differs. */
    public void agree(int partner, String step, byte[] value, String complaint) {
        agreements.claim(partner, INTERNAL + "=" + step, value, complaint);
    }

    /** Waits for what another strand of this player is about to do. */
    public void await(BooleanSupplier until) {
        scheduler.await(until, StrandScheduler.NEVER, "");
    }

    public Strand strand() {
        return scheduler.current();
    }

    public Seed freshSeed() {
        return secret.derive("l1/draw", draws++);
    }

    public Seed sharedSeed() {
        return new Seed(party.salt());
    }

    /** Computes a value once; a replay reads it back. */
    public <T> T keep(Codec<T> codec, Supplier<T> compute) {
        return notes.keep(codec, compute);
    }

    public long micros() {
        return clock.read();
    }

    /** A library's own state in this run. */
    public <T> T state(Class<T> type, Supplier<T> first) {
        if (!states.containsKey(type)) {
            states.put(type, first.get());
        }
        return type.cast(states.get(type));
    }

    /** The text of a file that this player was given. */
    public String file(String name) {
        String text = files.get(name);
        if (text == null) {
            throw new BadInputException("it was given no file of that name; add one with --input NAME=FILE");
        }
        return text;
    }

    public void output(String text) {
        outputCharacters += text.length();
        for (String line : text.split("\\R", -1)) {
            if (output.size() == MAX_OUTPUT_LINES || outputCharacters > MAX_OUTPUT_CHARACTERS) {
                throw new IllegalArgumentException("the output is over the limit of " + MAX_OUTPUT_LINES + " lines or "
                        + MAX_OUTPUT_CHARACTERS + " characters");
            }
            output.add(line);
            host.output(id(), line);
        }
    }

    public int checkPlayer(int player) {
        if (player < 1 || player > players()) {
            throw new IllegalArgumentException("there is no such player; they count from 1 to " + players());
        }
        return player;
    }

    /** What may explain why a read is not answered. */
    String hints() {
        String unread = rounds.unread().stream()
                .filter(name -> !name.startsWith(INTERNAL))
                .limit(3)
                .map(Context::quoted)
                .collect(joining(", "));
        return (unread.isEmpty() ? "" : "; it has not read " + unread)
                + (buffers.isEmpty() ? "" : "; it has not flushed its buffered messages");
    }

    private boolean await(BooleanSupplier until, OptionalInt timeoutMillis, String what) {
        if (timeoutMillis.orElse(0) < 0) {
            throw new IllegalArgumentException("a time-out cannot be negative");
        } else if (timeoutMillis.isEmpty() || until.getAsBoolean()) {
            return scheduler.await(until, StrandScheduler.NEVER, what);
        }
        long deadline = clock.deadlineIn(timeoutMillis.getAsInt());
        while (!scheduler.await(until, deadline, what)) {
            if (clock.now() >= deadline) {
                return false;
            }
        }
        return true;
    }

    private <T> T take(Class<T> type, String name, String what) {
        Rounds.Delivery delivery = next(name, what);
        Object value = decode(delivery, bytes -> Values.decode(bytes, libraries));
        if (value instanceof Integer number && type == BigInteger.class) {
            value = BigInteger.valueOf(number);
        } else if (Values.typeOf(value).java() != type) {
            throw new IllegalArgumentException(
                    "expected " + Type.of(type).map(Type::toString).orElse(type.getName()) + ", but player "
                            + delivery.sender() + " sent " + Values.typeOf(value));
        }
        @SuppressWarnings("unchecked") // Checked above; Class.cast would refuse int.class.
        T typed = (T) value;
        return typed;
    }

    private Rounds.Delivery next(String name, String what) {
        scheduler.await(() -> rounds.has(name), StrandScheduler.NEVER, what);
        Rounds.Delivery delivery = rounds.take(name);
        strand().count(new Strand.Traffic(0, 0, 1, delivery.message().bytes()));
        return delivery;
    }

    private static <T> T decode(Rounds.Delivery delivery, Function<byte[], T> reader) {
        try {
            return reader.apply(delivery.message().value);
        } catch (IllegalArgumentException e) {
            throw new ProtocolFault(delivery.sender(), "sent a bad message: " + e.getMessage());
        }
    }

    private void dispatch(int to, List<Packet.Message> bundle) {
        bundle.forEach(message -> rounds.send(to, message));
        strand().count(new Strand.Traffic(
                1, bundle.stream().mapToLong(Packet.Message::bytes).sum(), 0, 0));
    }

    private List<Integer> recipients(int to) {
        return to == 0
                ? party.setup().everyone().stream()
                        .filter(other -> other != id())
                        .toList()
                : List.of(checkPlayer(to));
    }

    private static Packet.Message message(String name, Object value) {
        return new Packet.Message(checked(name), Values.encode(value));
    }

    private static String checked(String name) {
        if (name.startsWith(INTERNAL)) {
            throw new IllegalArgumentException("a message's name cannot start with U+0000");
        }
        return name;
    }

    private static String quoted(String name) {
        return '"' + (name.length() > 60 ? name.substring(0, 60) + "…" : name) + '"';
    }
}
