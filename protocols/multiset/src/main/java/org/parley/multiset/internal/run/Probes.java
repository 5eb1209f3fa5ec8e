package org.parley.multiset.internal.run;

import static java.math.BigInteger.ZERO;
import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Poly;
import org.parley.multiset.internal.plan.Question;

/**
 * Tests the readers' candidates without computing the result's polynomial.
 *
 * <p>Copy m of x is in the result if f^(t + m − 1)(x) = 0 for every condition Rd_t(f). A reader adds these up, so no
 * condition is ever opened alone. The sum cannot cancel: as a polynomial in x each non-zero summand has a positive
 * leading coefficient, and x is a hash. The sum is multiplied by a scalar that c + 1 parties make, so it decrypts to zero
 * or to a uniform number, also in the eyes of the reader.
 *
 * <p>A lone reader's probes are opened to all, in secret order: the number of zeros is the size of the result. With several
 * readers that would show who holds how much of it, so each adds a mask that only it can take off.
 */
final class Probes {
    private static final int SEED_BYTES = 32;

    /** The sum of a question's polynomials that are reduced by the same amount. */
    private record Condition(int order, List<Ciphertext> sum) {}

    private record Probe(ElementCopy slot, List<Condition> conditions) {}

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
            seed = party.post(step("probe"), codecOf(party.index()), Codec.bytes(SEED_BYTES), () -> {
                byte[] fresh = new byte[SEED_BYTES];
                PlaintextRing.RANDOM.nextBytes(fresh);
                List<Ciphertext> message = new ArrayList<>(evaluate(fresh));
                message.addAll(masked ? cipher.encrypt(masks(fresh)) : List.of());
                return new Draft<>(message, fresh);
            });
        }
    }

    void blind() {
        if (!level.readers().isEmpty() && session.isAmong(blinders())) {
            party.post(step("blind"), cipher.codec(slotCount()), () -> {
                List<Ciphertext> probes = received(0);
                return cipher.rerandomize(cipher.multiply(probes, session.ring.random(probes.size())));
            });
        }
    }

    LevelResult open() {
        Decryption decryption = Decryption.start(session, step("decrypt"), slotCount(), () -> {
            List<Ciphertext> blinded = session.gatherSum(blinders(), step("blind"), slotCount());
            return masked ? cipher.add(List.of(blinded, received(1))) : blinded;
        });
        if (!masked) {
            List<Integer> hits = decryption.read(
                    Codec.integer(0, 1).times((int) slotCount()),
                    values ->
                            values.stream().map(value -> value.isZero() ? 1 : 0).collect(toList()));
            return new LevelResult(() -> found(hits), Optional.of(sizes(hits)));
        }
        int count = (int) level.slotsOf(party.index());
        List<Integer> hits =
                count == 0 ? List.of() : decryption.read(Codec.integer(0, 1).times(count), this::unmask);
        return new LevelResult(() -> found(hits), Optional.empty());
    }

    private List<Ciphertext> evaluate(byte[] order) {
        List<List<Condition>> conditions = conditions();
        List<Probe> probes = new ArrayList<>();
        int terms = 0;
        for (int question = 0; question < conditions.size(); question++) {
            List<Condition> own = conditions.get(question);
            slots(question, order).forEach(slot -> probes.add(new Probe(slot, own)));
            terms = Math.max(
                    terms,
                    own.stream()
                            .mapToInt(condition -> condition.sum().size() - condition.order())
                            .sum());
        }
        List<Ciphertext> values = cipher.combine(probes.size(), terms, i -> {
            ElementCopy slot = probes.get(i).slot();
            BigInteger x = session.root(slot);
            BigInteger blinding = session.ring.random();
            return probes.get(i).conditions().stream()
                    .flatMap(condition -> session
                            .ring
                            .derivativeAt(
                                    condition.sum(), condition.order() + Math.max(0, slot.copy() - 1), x, blinding)
                            .stream())
                    .collect(toList());
        });
        // Adding these rerandomizes, and keeps padding from passing a question that has no conditions.
        List<BigInteger> offsets = probes.stream()
                .map(probe -> probe.slot().isPadding() ? session.ring.random() : ZERO)
                .collect(toList());
        return cipher.add(List.of(values, cipher.encrypt(offsets)));
    }

    /** Each question's conditions. All their sums are formed in one batch, since a level may have thousands. */
    private List<List<Condition>> conditions() {
        Polynomials polynomials = new Polynomials(session);
        List<Map<Integer, List<List<Ciphertext>>>> groups = new ArrayList<>();
        List<List<Term<Ciphertext>>> columns = new ArrayList<>();
        for (Question question : level.questions()) {
            Map<Integer, List<List<Ciphertext>>> byOrder = new TreeMap<>();
            for (Poly.Reduction condition : question.conditions()) {
                byOrder.computeIfAbsent(condition.by(), order -> new ArrayList<>())
                        .add(polynomials.fetch(condition.of()));
            }
            byOrder.values()
                    .forEach(group ->
                            IntStream.range(0, longest(group)).forEach(i -> columns.add(Cipher.column(group, i))));
            groups.add(byOrder);
        }
        Iterator<Ciphertext> sums =
                cipher.combine(columns.size(), 1, columns::get).iterator();
        List<List<Condition>> conditions = new ArrayList<>();
        for (Map<Integer, List<List<Ciphertext>>> byOrder : groups) {
            List<Condition> own = new ArrayList<>();
            byOrder.forEach((order, group) -> own.add(new Condition(order, take(sums, longest(group)))));
            conditions.add(own);
        }
        return conditions;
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

    private static int longest(List<List<Ciphertext>> polynomials) {
        return polynomials.stream().mapToInt(List::size).max().orElse(0);
    }

    private static <T> List<T> take(Iterator<T> values, int count) {
        return Stream.generate(values::next).limit(count).collect(toList());
    }
}
