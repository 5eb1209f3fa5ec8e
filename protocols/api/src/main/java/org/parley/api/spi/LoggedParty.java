package org.parley.api.spi;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Progress;
import org.parley.api.ProtocolFault;
import org.parley.api.Setup;

/** The one implementation of {@link Party}: typed steps on top of a {@link RunLog}. */
public final class LoggedParty implements Party, OpenEnded {
    private static final Pattern STEP_NAME = Pattern.compile("[A-Za-z0-9/._-]{1,100}");
    private static final byte[] NOTHING = {};

    private final Setup setup;
    private final int index;
    private final RunLog board;
    private final Workers workers;
    private final CpuMeter meter;
    private final Consumer<Progress> listener;
    private final Pace pace;
    private final Map<String, Object> remembered = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private int suppliersRunning;

    public LoggedParty(
            Setup setup,
            int index,
            RunLog board,
            Workers workers,
            CpuMeter meter,
            Pace pace,
            Consumer<Progress> listener) {
        this.pace = pace;
        this.setup = setup;
        this.index = index;
        this.board = board;
        this.workers = workers;
        this.meter = meter;
        this.listener = listener;
    }

    /** The step that an entry's key belongs to. */
    public static String stepOf(String key) {
        int end = key.indexOf('>');
        return end < 0 ? key : key.substring(0, end);
    }

    private static String directKey(String step, int recipient) {
        return step + ">" + recipient;
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public List<Input> simulatedInputs() {
        return board.simulatedInputs();
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public byte[] salt() {
        return board.salt().clone();
    }

    @Override
    public <M> void post(String step, Codec<M> message, Supplier<M> compute) {
        take(step, RunLog.EVERYONE, () -> new Draft<>(message.encode(compute.get()), NOTHING));
    }

    @Override
    public <M, N> N post(String step, Codec<M> message, Codec<N> note, Supplier<Draft<M, N>> compute) {
        take(step, RunLog.EVERYONE, () -> encode(compute.get(), message, note));
        return note.decode(board.note(step));
    }

    @Override
    public <M> void send(int to, String step, Codec<M> message, Supplier<M> compute) {
        take(step, checkParty(to), () -> new Draft<>(message.encode(compute.get()), NOTHING));
    }

    @Override
    public <N> N keep(String step, Codec<N> note, Supplier<N> compute) {
        take(step, RunLog.EVERYONE, () -> new Draft<>(NOTHING, note.encode(compute.get())));
        return note.decode(board.note(step));
    }

    @Override
    public <M> M receive(int from, String step, Codec<M> message) {
        return gather(List.of(from), step, message).get(0);
    }

    @Override
    public <M> List<M> gather(List<Integer> from, String step, Codec<M> message) {
        awaitAll(from, step);
        String direct = directKey(step, index);
        List<M> messages = new ArrayList<>();
        for (int sender : from) {
            boolean isDirect = board.has(sender, direct);
            if (isDirect && board.has(sender, step)) {
                // Otherwise a sender could swap a message that this party has acted on, for it to find after a restart.
                throw new ProtocolFault(sender, "sent two messages in step " + step + ".");
            }
            messages.add(read(sender, isDirect ? direct : step, message));
        }
        return messages;
    }

    @Override
    public <M> Map<Integer, M> gatherFirst(int count, String step, Codec<M> message) {
        Map<Integer, M> messages = new LinkedHashMap<>();
        for (int sender : firstSenders(count, step)) {
            messages.put(sender, read(sender, step, message));
        }
        return messages;
    }

    @Override
    public <S, N> N takeTurn(String step, Codec<S> state, Codec<N> note, Function<Optional<S>, Draft<S, N>> compute) {
        claim(step, step);
        board.postInTurn(
                step,
                latest -> supply(() -> {
                    Optional<S> before =
                            latest.isPresent() ? Optional.of(read(latest.getAsInt(), step, state)) : Optional.empty();
                    return encode(compute.apply(before), state, note);
                }));
        return note.decode(board.note(step));
    }

    @Override
    public <S> S stateAfter(int count, String step, Codec<S> state) {
        return read(firstSenders(count, step).get(count - 1), step, state);
    }

    @Override
    public <S> S stateAfter(List<Integer> takers, String step, Codec<S> state) {
        awaitAll(takers, step);
        return stateAfter(takers.size(), step, state);
    }

    @Override
    public List<Integer> postedSoFar(String step) {
        return board.senders(step);
    }

    @Override
    public <T> T checkpoint(String name, Codec<T> codec, Supplier<T> compute) {
        claim(name, "checkpoint " + name);
        return board.loadCheckpoint(name).map(codec::decode).orElseGet(() -> {
            T value = supply(compute);
            board.saveCheckpoint(name, codec.encode(value));
            return value;
        });
    }

    @Override
    public byte[] keyShare(String cryptosystem, int keyBits, int threshold) {
        return board.keyShare(cryptosystem, keyBits, threshold);
    }

    @Override
    public <T> void deposit(String step, int partner, String kind, Codec<T> item, Supplier<List<T>> compute) {
        new Stock<>(this, board, checkParty(partner), kind, item).deposit(step, compute);
    }

    @Override
    public <T> List<T> withdraw(String step, int partner, String kind, Codec<T> item, int count) {
        return new Stock<>(this, board, checkParty(partner), kind, item).withdraw(step, count);
    }

    @Override
    public <T> List<T> parallel(int count, IntFunction<T> task) {
        board.beforeHeavyWork();
        return workers.parallel(
                count,
                i -> {
                    board.checkStopped();
                    return task.apply(i);
                },
                meter);
    }

    @Override
    public void progress(String activity, int done, int total) {
        board.checkStopped();
        listener.accept(new Progress(activity, done, total, pace.timeLeft()));
    }

    @Override
    public void effort(long done, long total) {
        pace.report(index, done, total);
    }

    @Override
    public <T> T once(String name, Class<T> type, Supplier<T> steps) {
        Object value = remembered.get(name);
        if (value == null) {
            value = steps.get();
            remembered.put(name, value);
        }
        return type.cast(value);
    }

    @Override
    public void stillComputing() {
        board.stillComputing();
    }

    @Override
    public boolean awaitWithin(int from, String step, Duration limit) {
        Supplier<List<Integer>> missing = missing(List.of(from), step);
        board.awaitWithin(step, missing, limit);
        return board.has(from, step) || board.has(from, directKey(step, index));
    }

    private void take(String step, int recipient, Supplier<Draft<byte[], byte[]>> attempt) {
        String key = recipient == RunLog.EVERYONE ? step : directKey(step, recipient);
        claim(step, key);
        board.post(key, recipient, () -> supply(attempt));
    }

    /** Catches the two slips that would otherwise show only after a restart. */
    private void claim(String step, String key) {
        if (!STEP_NAME.matcher(step).matches()) {
            throw new IllegalArgumentException("A step's name must match " + STEP_NAME + ".");
        }
        if (suppliersRunning > 0) {
            throw new IllegalStateException("Step " + step + " is taken inside another step's supplier.");
        }
        if (!taken.add(key)) {
            throw new IllegalStateException("Step " + step + " is taken twice. Give each round its own name.");
        }
    }

    private <T> T supply(Supplier<T> compute) {
        board.checkStopped();
        pace.setComputing(index, ++suppliersRunning > 0);
        try {
            return compute.get();
        } finally {
            pace.setComputing(index, --suppliersRunning > 0);
        }
    }

    private void await(String step, Supplier<List<Integer>> missing) {
        pace.setComputing(index, false);
        board.await(step, missing);
        pace.setComputing(index, suppliersRunning > 0);
    }

    private void awaitAll(List<Integer> from, String step) {
        await(step, missing(from, step));
    }

    private Supplier<List<Integer>> missing(List<Integer> from, String step) {
        from.forEach(this::checkParty);
        String direct = directKey(step, index);
        List<Integer> missing = new ArrayList<>(from);
        return () -> {
            missing.removeIf(sender -> board.has(sender, step) || board.has(sender, direct));
            return missing;
        };
    }

    private List<Integer> firstSenders(int count, String step) {
        checkParty(count);
        await(
                step,
                () -> board.senders(step).size() >= count
                        ? List.of()
                        : setup.everyone().stream()
                                .filter(party -> !board.has(party, step))
                                .collect(toList()));
        return board.senders(step).subList(0, count);
    }

    private <M> M read(int sender, String key, Codec<M> codec) {
        byte[] bytes = board.message(sender, key);
        try {
            return codec.decode(bytes);
        } catch (IllegalArgumentException e) {
            throw new ProtocolFault(sender, "sent a bad message in step " + stepOf(key) + ": " + e.getMessage());
        }
    }

    private int checkParty(int party) {
        if (party < 1 || party > setup.parties()) {
            throw new IllegalArgumentException("Parties count from 1 to " + setup.parties() + ", not " + party + ".");
        }
        return party;
    }

    private static <M, N> Draft<byte[], byte[]> encode(Draft<M, N> draft, Codec<M> message, Codec<N> note) {
        return new Draft<>(message.encode(draft.message()), note.encode(draft.note()));
    }
}
