package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Question;
import org.parley.multiset.internal.plan.WorkKind;

/**
 * Tests the readers' candidates without computing the result's polynomial.
 *
 * <p>A reader tests each candidate against the {@link Conditions}. The value is multiplied by a scalar that c + 1 parties make, so
 * it decrypts to zero or to a uniform number, also in the eyes of the reader.
 *
 * <p>A lone reader's probes are opened to all, in secret order: the number of zeros is the size of the result. With several
 * readers that would show who holds how much of it, so each adds a mask that only it can take off.
 */
final class Probes {
    private static final int SEED_BYTES = 32;

    private final PlanContext session;
    private final Party party;
    private final Cipher cipher;
    private final Level level;
    private final boolean masked;
    /** Fixes this party's order of candidates and its masks. */
    private byte[] seed = {};

    Probes(PlanContext session, Level level) {
        this.session = session;
        this.party = session.party;
        this.cipher = session.cipher;
        this.level = level;
        this.masked = !level.hasOneReader();
    }

    /** As a reader: posts the probes, followed by their encrypted masks if there are any. */
    void post() {
        if (session.isAmong(level.readers())) {
            session.effort.of(level, WorkKind.PROBE).spend(List.of(this::postOwn));
        }
    }

    private void postOwn() {
        seed = party.post(step("probe"), codecOf(party.index()), Codec.bytes(SEED_BYTES), () -> {
            byte[] fresh = new byte[SEED_BYTES];
            PlaintextRing.RANDOM.nextBytes(fresh);
            List<Ciphertext> message = new ArrayList<>(evaluate(fresh));
            message.addAll(masked ? cipher.encrypt(masks(fresh)) : List.of());
            return new Draft<>(message, fresh);
        });
    }

    void blind() {
        if (!level.readers().isEmpty() && session.isAmong(blinders())) {
            session.effort
                    .of(level, WorkKind.BLIND)
                    .spend(List.of(() ->
                            party.post(step("blind"), cipher.codec(slotCount()), () -> cipher.blind(received(0)))));
        }
    }

    LevelResult open() {
        int all = (int) slotCount();
        Decryption decryption = Decryption.forAll(session, step("decrypt"), new Parts(all, all), (from, to) -> {
            List<Ciphertext> blinded = session.gatherSum(blinders(), step("blind"), all);
            return masked ? cipher.add(List.of(blinded, received(1))) : blinded;
        });
        session.effort.of(level, WorkKind.SHARE).spend(decryption.shares());
        Effort.Budget reading = session.effort.of(level, WorkKind.READ);
        if (!masked) {
            List<Integer> hits = decryption.zeros(reading);
            return new LevelResult(() -> found(hits), Optional.of(sizes(hits)));
        }
        int count = (int) level.slotsOf(party.index());
        List<Integer> hits = new ArrayList<>();
        if (count > 0) {
            reading.spend(List.of(() -> hits.addAll(party.checkpoint(
                    step("hits"), Codec.integer(0, 1).times(count), () -> unmask(decryption.plaintexts(0))))));
        }
        return new LevelResult(() -> found(hits), Optional.empty());
    }

    private List<Ciphertext> evaluate(byte[] order) {
        Conditions conditions = new Conditions(session, level);
        List<Conditions.Candidate> candidates = new ArrayList<>();
        for (int question = 0; question < level.questions().size(); question++) {
            for (ElementCopy slot : slots(question, order)) {
                candidates.add(new Conditions.Candidate(question, session.bins.place(slot, candidates.size())));
            }
        }
        // Tested bin by bin, they share precomputation. They are posted in the secret order.
        candidates.sort(Comparator.comparingInt(candidate -> candidate.placed().bin()));
        List<Ciphertext> tested = conditions.test(candidates, true);
        List<Ciphertext> ordered = new ArrayList<>(tested);
        for (int i = 0; i < tested.size(); i++) {
            ordered.set(candidates.get(i).placed().index(), tested.get(i));
        }
        return ordered;
    }

    /** This party's candidates for a question, in the order that a seed gives them. */
    private List<ElementCopy> slots(int question, byte[] order) {
        List<ElementCopy> slots = level.questions()
                .get(question)
                .candidatesOf(party.index())
                .map(session::slots)
                .orElse(List.of());
        for (int i = slots.size() - 1; i > 0; i--) {
            BigInteger draw = session.ring.hash(order, "order/" + question + "/" + i);
            Collections.swap(slots, i, draw.mod(BigInteger.valueOf(i + 1L)).intValue());
        }
        return slots;
    }

    private List<BigInteger> masks(byte[] key) {
        return IntStream.range(0, (int) level.slotsOf(party.index()))
                .mapToObj(i -> session.ring.hash(key, "mask/" + i))
                .collect(toList());
    }

    private List<Integer> unmask(List<Plaintext> values) {
        int start = (int) level.readers().stream()
                .filter(reader -> reader < party.index())
                .mapToLong(level::slotsOf)
                .sum();
        List<Plaintext> masks = cipher.plaintexts(masks(seed));
        return IntStream.range(0, masks.size())
                .mapToObj(i -> values.get(start + i).equals(masks.get(i)) ? 1 : 0)
                .collect(toList());
    }

    private List<Multiset> found(List<Integer> hits) {
        Iterator<Integer> next = hits.iterator();
        List<Multiset> found = new ArrayList<>();
        for (int question = 0; question < level.questions().size(); question++) {
            found.add(ElementCopy.collect(slots(question, seed), next));
        }
        return found;
    }

    private List<Integer> sizes(List<Integer> hits) {
        Iterator<Integer> next = hits.iterator();
        List<Integer> sizes = new ArrayList<>();
        for (Question question : level.questions()) {
            sizes.add(Collections.frequency(
                    take(next, question.slotsOf(level.readers().get(0))), 1));
        }
        return sizes;
    }

    /** All readers' probes (part 0) or masks (part 1). */
    private List<Ciphertext> received(int part) {
        List<Ciphertext> all = new ArrayList<>();
        for (int reader : level.readers()) {
            int count = (int) level.slotsOf(reader);
            all.addAll(party.receive(reader, step("probe"), codecOf(reader)).subList(part * count, (part + 1) * count));
        }
        return all;
    }

    private Codec<List<Ciphertext>> codecOf(int reader) {
        return cipher.codec(level.slotsOf(reader) * (masked ? 2 : 1));
    }

    private long slotCount() {
        return level.readers().stream().mapToLong(level::slotsOf).sum();
    }

    private List<Integer> blinders() {
        return level.blinders(session.schedule.settings());
    }

    private String step(String name) {
        return session.step(level.step() + "/" + name);
    }

    private static <T> List<T> take(Iterator<T> values, int count) {
        return Stream.generate(values::next).limit(count).collect(toList());
    }
}
