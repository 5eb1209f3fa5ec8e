package org.parley.multiset.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.KeyShare;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Layout;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.LookupTable;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Schedule;
import org.parley.multiset.internal.plan.Settings;

/** What all steps of one plan share: the party, its key share and its private sets. */
final class PlanContext {
    static final Codec<byte[]> NO_NOTE = Codec.bytes(0);

    /** Bounds how many decoded ciphertexts are held while a sum over many senders is formed. */
    private static final int CIPHERTEXTS_AT_ONCE = 20_000;

    final Party party;
    final Schedule schedule;
    final KeyShare share;
    final Cipher cipher;
    final PlaintextRing ring;
    final List<Integer> committee;
    final Layout layout;
    final Bins bins;
    final Effort effort;

    private final Input input;
    private final String name;
    private final byte[] salt;
    private final Map<Own, Multiset> contents = new HashMap<>();
    private final Map<String, BigInteger> roots = new ConcurrentHashMap<>();

    PlanContext(Schedule schedule, Party party, Input input, String name, boolean wholeRun) {
        Settings settings = schedule.settings();
        this.party = party;
        this.schedule = schedule;
        this.input = input;
        this.name = name;
        this.salt = party.salt();
        this.committee = settings.committee();
        this.layout = schedule.layout();
        this.bins = new Bins(layout.bins(), salt);
        this.effort = new Effort(schedule, party, wholeRun);
        this.share = RunKey.share(party, settings);
        this.cipher = new Cipher(party, share.key(), settings.costs());
        this.ring = new PlaintextRing(share.key().modulus());
    }

    /** The full name of one of this plan's steps. */
    String step(String step) {
        return name + "/" + step;
    }

    boolean isAmong(List<Integer> parties) {
        return parties.contains(party.index());
    }

    /** The value of one of this party's own formulas. */
    Multiset contents(Own own) {
        return contents.computeIfAbsent(own, ignored -> {
            Map<String, Integer> counts = new TreeMap<>(own.formula()
                    .value(held -> held.contents(input, schedule.settings().matching()))
                    .counts());
            counts.replaceAll((element, count) -> Math.min(count, own.bounds().height()));
            if (counts.keySet().stream()
                    .anyMatch(element -> element.getBytes(UTF_8).length > schedule.elementBytes())) {
                throw new BadInputException(
                        "An element is longer than the limit of " + schedule.elementBytes() + " bytes.");
            }
            return Multiset.of(counts);
        });
    }

    /** A level's values with their elements as this party wrote them. */
    List<Multiset> spelled(List<Multiset> values, Level level) {
        return Spelling.restore(values, level, schedule.settings().matching(), party, input);
    }

    /** The root that stands for an element, or a fresh random one for padding. */
    BigInteger root(ElementCopy slot) {
        return slot.isPadding()
                ? ring.random()
                : roots.computeIfAbsent(slot.element(), element -> ring.hash(salt, "element/" + element));
    }

    /** The monic polynomial with these roots. Padding is drawn afresh each time, so no two polynomials share any. */
    List<BigInteger> polynomial(List<ElementCopy> slots) {
        return ring.withRoots(slots.stream().map(this::root).collect(toList()));
    }

    List<ElementCopy> slots(Own own) {
        return ElementCopy.padded(contents(own), own.size());
    }

    KeyValueStore store(LookupTable.Shape shape) {
        return new KeyValueStore(shape, salt, share.key().modulus());
    }

    /** The steps that post ciphertexts part by part. */
    List<Runnable> postInParts(String step, Parts parts, Cipher.Slice<Ciphertext> ciphertexts) {
        return Lists.tabulate(
                parts.number(),
                part -> () -> party.post(
                        parts.step(step, part),
                        cipher.codec(parts.size(part)),
                        () -> ciphertexts.compute(parts.from(part), parts.to(part))));
    }

    List<Ciphertext> receiveInParts(int sender, String step, Parts parts) {
        return Cipher.flatten(Lists.tabulate(
                parts.number(), part -> party.receive(sender, parts.step(step, part), cipher.codec(parts.size(part)))));
    }

    /** Waits for {@code count} ciphertexts from each sender, and adds them up place by place. */
    List<Ciphertext> gatherSum(List<Integer> senders, String step, long count) {
        int group = (int) Math.max(1, CIPHERTEXTS_AT_ONCE / Math.max(1, count));
        List<List<Ciphertext>> summands = new ArrayList<>();
        for (int from = 0; from < senders.size(); from += group) {
            summands.addAll(party.gather(
                    senders.subList(from, Math.min(senders.size(), from + group)), step, cipher.codec(count)));
            summands = new ArrayList<>(List.of(cipher.add(summands)));
        }
        return summands.get(0);
    }
}
