package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.stream.Collectors.toList;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Question;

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
    private final Party party;
    private final Cipher cipher;
    private final String step;
    private final Question question;
    private final boolean everyCopy;
    private final Codec<Entry> entryCodec;
    private final int entryBytes;
    private final int blocks;
    private final int rows;

    Shuffle(PlanContext session, String step, Question question, boolean everyCopy) {
        this.session = session;
        this.party = session.party;
        this.cipher = session.cipher;
        this.step = step;
        this.question = question;
        this.everyCopy = everyCopy;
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
        return Decryption.start(
                                session,
                                step + "/decrypt",
                                1,
                                () -> session.party.stateAfter(level.readers(), step, state))
                        .read(Codec.integer(0, 1), values -> values.get(0).isZero() ? 0 : 1)
                == 1;
    }

    /** The whole result, given the part of it that this party holds. */
    Multiset publish(Multiset found) {
        question.candidatesOf(party.index()).ifPresent(candidates -> offer(found, candidates.size()));
        if (session.isAmong(session.committee)) {
            party.takeTurn(
                    step + "/shuffle",
                    table(rows),
                    PlanContext.NO_NOTE,
                    before -> new Draft<>(mix(before.orElseGet(this::offers)), new byte[0]));
        }
        List<Integer> flags = Decryption.start(session, step + "/flags/decrypt", rows, () -> column(shuffled(), 0, 1))
                .read(
                        Codec.integer(0, 1).times(rows),
                        values -> values.stream()
                                .map(value -> value.isZero() ? 0 : 1)
                                .collect(toList()));
        int capacity = everyCopy ? question.bounds().size() : question.bounds().distinct();
        int survivors = Collections.frequency(flags, 1);
        if (survivors > capacity) {
            throw new ProtocolFault("The shuffle in step " + step + " gave more elements than the result can have.");
        }
        List<Entry> entries = Decryption.start(
                        session, step + "/rows/decrypt", (long) capacity * blocks, () -> select(flags, capacity))
                .read(entryCodec.times(survivors), values -> entries(values, survivors));
        return Multiset.of(entries.stream().collect(Collectors.toMap(Entry::element, Entry::count, Integer::sum)));
    }

    private void offer(Multiset found, int size) {
        List<ElementCopy> slots = ElementCopy.padded(everyCopy ? found : Multiset.of(found.distinct()), size);
        Supplier<List<Ciphertext>> flags;
        if (everyCopy) {
            flags = () -> flags(slots, Optional.empty());
        } else {
            List<Ciphertext> noted = party.takeTurn(
                    step + "/claim",
                    Polynomials.productCodec(cipher, rows),
                    cipher.codec(size),
                    earlier -> new Draft<>(Polynomials.multiplyIn(session, earlier, slots), flags(slots, earlier)));
            flags = () -> cipher.rerandomize(noted);
        }
        party.post(step + "/offer", table(size), () -> {
            List<byte[]> plain = new ArrayList<>();
            for (ElementCopy slot : slots) {
                Entry entry = slot.isPadding()
                        ? Entry.NONE
                        : new Entry(slot.element(), everyCopy ? 1 : found.count(slot.element()));
                byte[] bytes = entryCodec.encode(entry);
                int length = cipher.blockBytes();
                IntStream.range(0, blocks)
                        .forEach(i -> plain.add(Arrays.copyOfRange(bytes, i * length, (i + 1) * length)));
            }
            return rowsOf(flags.get(), cipher.encryptBlocks(plain));
        });
    }

    private List<Ciphertext> flags(List<ElementCopy> slots, Optional<List<Ciphertext>> earlier) {
        List<Ciphertext> offered = earlier.orElseGet(() -> cipher.encrypt(List.of(ONE)));
        // Padding is evaluated like an element, so that the work is the same, and then dropped.
        List<Ciphertext> values = cipher.combine(
                slots.size(),
                offered.size(),
                i -> session.ring.derivativeAt(offered, 0, session.root(slots.get(i)), ONE));
        return cipher.rerandomize(cipher.multiply(
                values,
                slots.stream().map(slot -> slot.isPadding() ? ZERO : ONE).collect(toList())));
    }

    private List<List<Ciphertext>> offers() {
        return question.readers().stream()
                .flatMap(reader -> party.receive(reader.party(), step + "/offer", table(reader.size())).stream())
                .collect(toList());
    }

    private List<List<Ciphertext>> mix(List<List<Ciphertext>> table) {
        List<List<Ciphertext>> permuted = new ArrayList<>(table);
        Collections.shuffle(permuted, PlaintextRing.RANDOM);
        List<Ciphertext> flags = cipher.multiply(column(permuted, 0, 1), session.ring.random(rows));
        return rowsOf(cipher.rerandomize(flags), cipher.rerandomize(column(permuted, 1, 1 + blocks)));
    }

    /** The surviving rows' blocks, padded with flags, which are open already, so that the result's size does not show. */
    private List<Ciphertext> select(List<Integer> flags, int capacity) {
        List<List<Ciphertext>> table = shuffled();
        List<Ciphertext> selected = new ArrayList<>();
        List<Ciphertext> zeros = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            if (flags.get(row) == 1) {
                selected.addAll(table.get(row).subList(1, 1 + blocks));
            } else {
                zeros.add(table.get(row).get(0));
            }
        }
        while (selected.size() < capacity * blocks) {
            selected.add(zeros.get(selected.size() % zeros.size()));
        }
        return selected;
    }

    private List<Entry> entries(List<Plaintext> values, int survivors) {
        List<Entry> entries = new ArrayList<>();
        for (int row = 0; row < survivors; row++) {
            ByteBuffer bytes = ByteBuffer.allocate(blocks * cipher.blockBytes());
            values.subList(row * blocks, (row + 1) * blocks).forEach(value -> bytes.put(value.block()));
            try {
                entries.add(entryCodec.decode(Arrays.copyOf(bytes.array(), entryBytes)));
            } catch (IllegalArgumentException e) {
                throw new ProtocolFault("The shuffle in step " + step + " gave a row that holds no element.");
            }
        }
        return entries;
    }

    private List<List<Ciphertext>> shuffled() {
        return party.stateAfter(session.committee, step + "/shuffle", table(rows));
    }

    private Codec<List<List<Ciphertext>>> table(int count) {
        return cipher.codec(1L + blocks).times(count);
    }

    private List<List<Ciphertext>> rowsOf(List<Ciphertext> flags, List<Ciphertext> allBlocks) {
        return IntStream.range(0, flags.size())
                .mapToObj(row -> Cipher.flatten(
                        List.of(flags.subList(row, row + 1), allBlocks.subList(row * blocks, (row + 1) * blocks))))
                .collect(toList());
    }

    private static List<Ciphertext> column(List<List<Ciphertext>> table, int from, int to) {
        return table.stream().flatMap(row -> row.subList(from, to).stream()).collect(toList());
    }
}
