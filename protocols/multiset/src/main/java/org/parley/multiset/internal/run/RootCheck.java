package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Poly;
import org.parley.multiset.internal.plan.WorkKind;

/**
 * Decrypts each question's polynomial, which is the result's times a uniform one, and finds how often each of this party's
 * candidates is a root of it. All bins are decrypted before any is used, so no fetch shows where the candidates lie.
 */
final class RootCheck {
    private final PlanContext session;
    private final Level level;
    private final int me;

    /** Where each question's coefficients start among all that are decrypted, bin after bin, and last their number. */
    private final int[] starts;

    RootCheck(PlanContext session, Level level) {
        this.session = session;
        this.level = level;
        this.me = session.party.index();
        this.starts = new int[level.questions().size() + 1];
        for (int question = 0; question + 1 < starts.length; question++) {
            starts[question + 1] = starts[question] + session.layout.bins() * width(question);
        }
    }

    LevelResult open() {
        Parts parts = session.layout.parts(starts[starts.length - 1]);
        Decryption decryption =
                Decryption.forAll(session, session.step(level.step() + "/decrypt"), parts, this::coefficients);
        session.effort.of(level, WorkKind.SHARE).spend(decryption.shares());
        Lazy<List<Plaintext>> opened =
                new Lazy<>(() -> Cipher.flatten(Lists.tabulate(parts.number(), decryption::plaintexts)));
        List<Multiset> found = Lists.tabulate(
                level.questions().size(),
                question -> level.questions()
                        .get(question)
                        .candidatesOf(me)
                        .map(candidates -> roots(question, candidates, opened))
                        .orElse(Multiset.EMPTY));
        return new LevelResult(() -> found, Optional.empty());
    }

    private List<Ciphertext> coefficients(int from, int to) {
        Polynomials polynomials = new Polynomials(session);
        List<Ciphertext> coefficients = new ArrayList<>();
        int question = 0;
        for (int i = from; i < to; i++) {
            while (i >= starts[question + 1]) {
                question++;
            }
            int place = i - starts[question];
            Poly poly = level.questions().get(question).conditions().get(0).of();
            coefficients.add(polynomials.fetch(poly, place / width(question)).get(place % width(question)));
        }
        return coefficients;
    }

    private Multiset roots(int question, Own candidates, Lazy<List<Plaintext>> opened) {
        Bounds bounds = level.questions().get(question).bounds();
        List<Bins.Placed> slots = session.bins.sorted(session.slots(candidates));
        int allTests = slots.size() + (bounds.height() > 1 ? bounds.size() : 0);
        Parts parts = session.layout.parts(allTests, 1, width(question));
        String name = session.step(level.step() + "/roots-" + (question + 1));
        // A root's multiplicity is the order of the first derivative that does not vanish there, so a root is tested
        // again.
        List<Integer> counts = new ArrayList<>(Collections.nCopies(slots.size(), 0));
        List<Integer> queue = IntStream.range(0, slots.size()).boxed().collect(toList());
        List<Runnable> steps = new ArrayList<>();
        AtomicInteger tested = new AtomicInteger();
        for (int part = 0; part < parts.number(); part++) {
            int until = parts.to(part);
            steps.add(() -> {
                while (tested.get() < Math.min(until, queue.size())) {
                    List<Integer> next = List.copyOf(queue.subList(tested.get(), Math.min(until, queue.size())));
                    List<Integer> zeros = vanish(
                            name + "/" + tested.getAndAdd(next.size()),
                            question,
                            opened,
                            Lists.map(next, slots::get),
                            Lists.map(next, counts::get));
                    for (int i = 0; i < next.size(); i++) {
                        counts.set(next.get(i), counts.get(next.get(i)) + zeros.get(i));
                        if (zeros.get(i) == 1 && counts.get(next.get(i)) < bounds.height()) {
                            queue.add(next.get(i));
                        }
                    }
                }
                // Otherwise the time taken would tell how much of the result this party holds.
                int first = tested.getAndSet(until);
                if (first < until) {
                    vanish(
                            name + "/" + first,
                            question,
                            opened,
                            Lists.tabulate(
                                    until - first,
                                    i -> new Bins.Placed(ElementCopy.PADDING, 0, (int)
                                            ((long) (first + i) * session.layout.bins() / allTests))),
                            Collections.nCopies(until - first, 0));
                }
            });
        }
        session.effort
                .of(level, WorkKind.READ)
                .times(1.0 / level.questions().size())
                .spend(steps);
        return ElementCopy.collect(Lists.map(slots, Bins.Placed::slot), counts.iterator());
    }

    /** For each slot, 1 if the derivative of the order at its place is zero there. */
    private List<Integer> vanish(
            String checkpoint, int question, Lazy<List<Plaintext>> opened, List<Bins.Placed> at, List<Integer> orders) {
        return session.party.checkpoint(checkpoint, Codec.integer(0, 1).times(at.size()), () -> {
            List<List<Plaintext>> bins =
                    Cipher.split(opened.get().subList(starts[question], starts[question + 1]), session.layout.bins());
            return Lists.map(
                    session.cipher.combinePlaintexts(
                            at.size(),
                            width(question),
                            i -> session.ring.derivativeAt(
                                    bins.get(at.get(i).bin()),
                                    orders.get(i),
                                    session.root(at.get(i).slot()),
                                    ONE)),
                    value -> value.isZero() ? 1 : 0);
        });
    }

    private int width(int question) {
        return (int) level.questions().get(question).terms();
    }
}
