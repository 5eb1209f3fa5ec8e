package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Question;
import org.parley.multiset.internal.plan.WorkKind;

/**
 * Several readers publish a result so that nobody learns who held an element, nor how many did.
 *
 * <p>Each reader encrypts a row for each candidate: a flag, then element and multiplicity. The committee in turn permutes
 * and rerandomizes the rows and multiplies each flag by a random scalar. The flags are decrypted, and then only the rows
 * whose flag is not zero. Padding has the flag 0. An element x has the flag P(x), where P is the encrypted polynomial of
 * what earlier readers offered, so exactly one of its holders' rows survives. In a plain union every copy counts and has a
 * row of its own, with the flag 1.
 */
final class Shuffle {
    private record Entry(String element, int count) {
        static final Entry NONE = new Entry("", 0);

        @Override
        public String toString() {
            return "Entry[redacted]";
        }
    }

    private final PlanContext session;
    private final Cipher cipher;
    private final Level level;
    private final String step;
    private final Question question;
    private final boolean everyCopy;
    private final Codec<Entry> entryCodec;
    private final int entryBytes;
    private final int blocks;
    private final int rows;

    /** The degree in each bin of the polynomial of all that the readers offer. */
    private final int claims;

    private final Mix mix;

    Shuffle(PlanContext session, Level level, String step, Question question) {
        this.session = session;
        this.cipher = session.cipher;
        this.level = level;
        this.step = step;
        this.question = question;
        this.everyCopy = level.publishesEveryCopy();
        Codec<String> text = Codec.text(session.schedule.elementBytes());
        Codec<Integer> count = Codec.integer(0, question.bounds().height());
        this.entryCodec = Codec.of(
                (entry, out) -> {
                    text.write(entry.element(), out);
                    count.write(entry.count(), out);
                },
                in -> new Entry(text.read(in), count.read(in)));
        this.entryBytes = entryCodec.encode(Entry.NONE).length;
        this.blocks = (entryBytes + cipher.blockBytes() - 1) / cipher.blockBytes();
        this.rows = question.readers().stream().mapToInt(Own::size).sum();
        this.claims = everyCopy
                ? 0
                : question.readers().stream()
                        .mapToInt(reader -> session.layout.capacity(reader.bounds()))
                        .sum();
        this.mix = session.layout.parts(rows * (blocks + 1L)).number() == 1
                ? new WholeMix(session, step, question.readers(), blocks + 1)
                : new ColumnMix(session, step, question.readers(), blocks + 1, claims);
    }

    /** Whether any of the readers found something, and nothing more: in turn, each who did replaces the state by 1. */
    static boolean anyoneFound(PlanContext session, Level level, BooleanSupplier found) {
        String step = session.step(level.step() + "/any");
        Codec<List<Ciphertext>> state = session.cipher.codec(1);
        if (session.isAmong(level.readers())) {
            session.party.takeTurn(step, state, PlanContext.NO_NOTE, before -> {
                List<Ciphertext> fresh = session.cipher.encrypt(List.of(found.getAsBoolean() ? ONE : ZERO));
                return new Draft<>(
                        session.cipher.rerandomize(found.getAsBoolean() ? fresh : before.orElse(fresh)), new byte[0]);
            });
        }
        Decryption decryption = Decryption.forAll(
                session,
                step + "/decrypt",
                new Parts(1, 1),
                (from, to) -> session.party.stateAfter(level.readers(), step, state));
        decryption.shares().forEach(Runnable::run);
        return decryption
                        .zeros(session.effort.of(level, WorkKind.READ).times(0))
                        .get(0)
                == 0;
    }

    /** The whole result, given the part of it that this party holds. */
    Multiset publish(Multiset found) {
        question.candidatesOf(session.party.index()).ifPresent(own -> offer(found, own));
        if (session.isAmong(session.committee)) {
            budget(WorkKind.SHUFFLE).spend(mix.shuffle());
        }
        int capacity = everyCopy ? question.bounds().size() : question.bounds().distinct();
        double flagsShare = rows / (rows + (double) capacity * blocks);
        Lazy<List<Ciphertext>> flags = new Lazy<>(() -> mix.column(0));
        Decryption ofFlags = Decryption.forAll(
                session,
                step + "/flags/decrypt",
                session.layout.parts(rows),
                (from, to) -> flags.get().subList(from, to));
        Effort.Budget half = budget(WorkKind.OPEN).times(session.isAmong(session.committee) ? 0.5 : 1);
        half.times(flagsShare).spend(ofFlags.shares());
        List<Integer> zeros = ofFlags.zeros(half.times(flagsShare));
        List<Integer> survivors = IntStream.range(0, rows)
                .filter(row -> zeros.get(row) == 0)
                .boxed()
                .collect(toList());
        if (survivors.size() > capacity) {
            throw new ProtocolFault("The shuffle in step " + step + " gave more elements than the result can have.");
        }
        List<Integer> dropped = IntStream.range(0, rows)
                .filter(row -> zeros.get(row) == 1)
                .boxed()
                .collect(toList());
        List<Entry> entries = open(
                survivors, capacity, i -> flags.get().get(dropped.get(i % dropped.size())), half.times(1 - flagsShare));
        return Multiset.of(entries.stream().collect(Collectors.toMap(Entry::element, Entry::count, Integer::sum)));
    }

    private void offer(Multiset found, Own own) {
        List<ElementCopy> padded = ElementCopy.padded(everyCopy ? found : Multiset.of(found.distinct()), own.size());
        List<Bins.Placed> slots = session.bins.sorted(padded);
        Product claimed = new Product(session, step + "/claim", claims);
        Lazy<List<List<Ciphertext>>> earlier = new Lazy<>(claimed::beforeOwnTurn);
        List<Runnable> steps = new ArrayList<>();
        if (!everyCopy) {
            steps.addAll(claimed.multiplyIn(
                    new Lazy<>(() -> session.bins.padded(padded, session.layout.capacity(own.bounds()))),
                    (from, to) -> List.of()));
        }
        steps.addAll(mix.offer(
                own,
                (column, from, to) -> column == 0
                        ? flags(slots.subList(from, to), earlier)
                        : cipher.encryptBlocks(Lists.map(
                                slots.subList(from, to), placed -> block(placed.slot(), found, column - 1)))));
        budget(WorkKind.OFFER).spend(steps);
    }

    private byte[] block(ElementCopy slot, Multiset found, int block) {
        Entry entry =
                slot.isPadding() ? Entry.NONE : new Entry(slot.element(), everyCopy ? 1 : found.count(slot.element()));
        return Arrays.copyOfRange(
                entryCodec.encode(entry), block * cipher.blockBytes(), (block + 1) * cipher.blockBytes());
    }

    private List<Ciphertext> flags(List<Bins.Placed> slots, Lazy<List<List<Ciphertext>>> earlier) {
        List<BigInteger> real = Lists.map(slots, placed -> placed.slot().isPadding() ? ZERO : ONE);
        if (everyCopy) {
            return cipher.encrypt(real);
        }
        // Padding is evaluated like an element, so that the work is the same, and then dropped.
        List<List<Ciphertext>> offered = earlier.get();
        List<Ciphertext> values = cipher.combine(
                slots.size(),
                offered.get(0).size(),
                i -> session.ring.derivativeAt(
                        offered.get(slots.get(i).bin()),
                        0,
                        session.root(slots.get(i).slot()),
                        ONE));
        return cipher.rerandomize(cipher.multiply(values, real));
    }

    /**
     * Decrypts the surviving rows.
     *
     * @param padding flags that are zero and open already. They fill up the capacity, so that the result's size does not show.
     */
    private List<Entry> open(
            List<Integer> survivors, int capacity, IntFunction<Ciphertext> padding, Effort.Budget half) {
        int width = mix.columnsOpenedTogether();
        List<Decryption> groups = Lists.tabulate(
                blocks / width,
                group -> Decryption.forAll(
                        session,
                        step + "/rows" + (width == blocks ? "" : "-" + (group + 1)) + "/decrypt",
                        session.layout.parts((long) capacity * width),
                        (from, to) -> {
                            List<List<Ciphertext>> columns =
                                    Lists.tabulate(width, i -> mix.column(1 + group * width + i));
                            return IntStream.range(from, to)
                                    .mapToObj(i -> i / width < survivors.size()
                                            ? columns.get(i % width).get(survivors.get(i / width))
                                            : padding.apply(i))
                                    .collect(toList());
                        }));
        half.spend(Cipher.flatten(Lists.map(groups, Decryption::shares)));
        List<ByteArrayOutputStream> opened = Lists.map(survivors, row -> new ByteArrayOutputStream());
        for (Decryption group : groups) {
            List<byte[]> read =
                    group.read(half.times(1.0 / groups.size()), Codec.bytes(cipher.blockBytes()), Plaintext::block);
            IntStream.range(0, survivors.size() * width)
                    .forEach(i -> opened.get(i / width).write(read.get(i), 0, cipher.blockBytes()));
        }
        try {
            return Lists.map(opened, bytes -> entryCodec.decode(Arrays.copyOf(bytes.toByteArray(), entryBytes)));
        } catch (IllegalArgumentException e) {
            throw new ProtocolFault("The shuffle in step " + step + " gave a row that holds no element.");
        }
    }

    private Effort.Budget budget(WorkKind kind) {
        return session.effort.of(level, kind).times(1.0 / level.questions().size());
    }
}
