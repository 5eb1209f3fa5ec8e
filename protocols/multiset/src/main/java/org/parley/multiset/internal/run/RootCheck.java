package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.crypto.Plaintext;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Poly;
import org.parley.multiset.internal.plan.Question;

/**
 * Decrypts each question's polynomial, which is the result's times a uniform one, and finds how often each of this party's
 * candidates is a root of it.
 */
final class RootCheck {
    private final PlanContext session;
    private final Level level;
    private final int me;

    RootCheck(PlanContext session, Level level) {
        this.session = session;
        this.level = level;
        this.me = session.party.index();
    }

    LevelResult open() {
        long coefficients = level.questions().stream()
                .mapToLong(question -> polynomial(question).degree() + 1)
                .sum();
        Decryption decryption = Decryption.start(session, session.step(level.step() + "/decrypt"), coefficients, () -> {
            Polynomials polynomials = new Polynomials(session);
            return level.questions().stream()
                    .flatMap(question -> polynomials.fetch(polynomial(question)).stream())
                    .collect(toList());
        });
        List<Integer> counts = session.isAmong(level.readers())
                ? decryption.read(
                        Codec.integer(0, Integer.MAX_VALUE).times((int) level.slotsOf(me)), this::multiplicities)
                : List.of();
        return new LevelResult(() -> found(counts), Optional.empty());
    }

    private List<Integer> multiplicities(List<Plaintext> coefficients) {
        List<Integer> counts = new ArrayList<>();
        int from = 0;
        for (Question question : level.questions()) {
            int to = from + polynomial(question).degree() + 1;
            counts.addAll(multiplicities(coefficients.subList(from, to), slots(question), question.bounds()));
            from = to;
        }
        return counts;
    }

    /** A root's multiplicity is the order of the first derivative that does not vanish there. */
    private List<Integer> multiplicities(List<Plaintext> f, List<ElementCopy> slots, Bounds bounds) {
        List<Integer> counts = new ArrayList<>(Collections.nCopies(slots.size(), 0));
        List<Integer> roots = IntStream.range(0, slots.size()).boxed().collect(toList());
        int testsLeft = slots.size() + (bounds.height() > 1 ? bounds.size() : 0);
        for (int order = 0; order < bounds.height() && !roots.isEmpty(); order++) {
            List<Plaintext> values =
                    derivatives(f, order, roots.stream().map(slots::get).collect(toList()));
            testsLeft -= roots.size();
            roots = IntStream.range(0, roots.size())
                    .filter(i -> values.get(i).isZero())
                    .mapToObj(roots::get)
                    .collect(toList());
            roots.forEach(i -> counts.set(i, counts.get(i) + 1));
        }
        // Otherwise the time taken would tell how much of the result this party holds.
        derivatives(f, 0, Collections.nCopies(slots.isEmpty() ? 0 : Math.max(0, testsLeft), ElementCopy.PADDING));
        return counts;
    }

    private List<Plaintext> derivatives(List<Plaintext> f, int order, List<ElementCopy> at) {
        return session.cipher.combinePlaintexts(
                at.size(), f.size(), i -> session.ring.derivativeAt(f, order, session.root(at.get(i)), ONE));
    }

    private List<Multiset> found(List<Integer> counts) {
        Iterator<Integer> next = counts.iterator();
        List<Multiset> found = new ArrayList<>();
        level.questions().forEach(question -> found.add(ElementCopy.collect(slots(question), next)));
        return found;
    }

    private List<ElementCopy> slots(Question question) {
        return question.candidatesOf(me).map(session::slots).orElse(List.of());
    }

    private static Poly polynomial(Question question) {
        return question.conditions().get(0).of();
    }
}
