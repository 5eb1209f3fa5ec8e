package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.LookupTable;
import org.parley.multiset.internal.plan.Poly;
import org.parley.multiset.internal.plan.Question;

/**
 * A level's encrypted polynomials and tables, as a reader tests candidates against them.
 *
 * <p>Copy m of x is in the result if f^(t + m − 1)(x) = 0 for every condition Rd_t(f), and if the key (x, m) adds up to its
 * hash in every table. A reader adds all these up, so no condition is ever opened alone. The sum cannot cancel: as a
 * polynomial in x each non-zero summand has a positive leading coefficient, x is a hash, and a table that lacks a key
 * does not depend on that key's hash.
 *
 * <p>Everything is fetched at once, since the order of fetching would show the relay where the reader's elements lie.
 */
final class Conditions {
    record Candidate(int question, Bins.Placed placed) {}

    /** The sum of a question's polynomials in one bin that are reduced by the same amount. */
    private record Sum(int order, List<Ciphertext> coefficients) {}

    private record Stored(KeyValueStore store, int tables, List<Ciphertext> cells) {}

    private final PlanContext session;
    private final Cipher cipher;

    /** By question, then by bin. */
    private final List<List<Sum>> sums = new ArrayList<>();

    private final Map<Integer, Stored> tablesByQuestion = new HashMap<>();
    private int terms;

    /** Waits for all that the level's questions depend on. */
    Conditions(PlanContext session, Level level) {
        this.session = session;
        this.cipher = session.cipher;

        addUpPolynomials(level);
        for (int question = 0; question < level.questions().size(); question++) {
            List<LookupTable> tables = level.questions().get(question).tables();
            if (!tables.isEmpty()) {
                tablesByQuestion.put(
                        question,
                        new Stored(session.store(tables.get(0).shape()), tables.size(), Tables.sum(session, tables)));
            }
        }
    }

    /**
     * For each candidate a fresh ciphertext that is zero if it is in the result.
     *
     * @param blinded whether to multiply each by a random scalar
     */
    List<Ciphertext> test(List<Candidate> candidates, boolean blinded) {
        List<Ciphertext> lookedUp = tablesByQuestion.isEmpty() ? List.of() : lookUp(candidates);
        if (!lookedUp.isEmpty() && terms == 0 && !blinded) {
            return lookedUp;
        }
        List<Ciphertext> values = cipher.combine(candidates.size(), terms, i -> {
            Bins.Placed placed = candidates.get(i).placed();
            BigInteger x = session.root(placed.slot());
            BigInteger scale = blinded ? session.ring.random() : ONE;
            List<Term<Ciphertext>> summands = new ArrayList<>();
            for (Sum sum : sums.get(candidates.get(i).question() * session.layout.bins() + placed.bin())) {
                summands.addAll(session.ring.derivativeAt(
                        sum.coefficients(),
                        sum.order() + Math.max(0, placed.slot().copy() - 1),
                        x,
                        scale));
            }
            if (!lookedUp.isEmpty()) {
                summands.add(new Term<>(scale, lookedUp.get(i)));
            }
            return summands;
        });
        // Adding these rerandomizes, and keeps padding from passing a question that has no conditions.
        List<BigInteger> offsets = Lists.map(
                candidates, candidate -> candidate.placed().slot().isPadding() ? session.ring.random() : ZERO);
        return cipher.add(List.of(values, cipher.encrypt(offsets)));
    }

    /** Each row's cells, less what they should add up to. The encryption of that rerandomizes. */
    private List<Ciphertext> lookUp(List<Candidate> candidates) {
        record LookUp(List<Term<Ciphertext>> cells, BigInteger correction) {}
        List<LookUp> rows = cipher.each(candidates.size(), i -> {
            Stored stored = tablesByQuestion.get(candidates.get(i).question());
            List<Term<Ciphertext>> cells = new ArrayList<>();
            if (stored == null) {
                return new LookUp(cells, ZERO);
            }
            Bins.Placed placed = candidates.get(i).placed();
            KeyValueStore.Row row = stored.store().row(placed.slot(), new byte[0], placed.index());
            Arrays.stream(row.cells)
                    .forEach(cell -> cells.add(Term.of(stored.cells().get(cell))));
            return new LookUp(cells, session.ring.reduce(row.value.multiply(BigInteger.valueOf(-stored.tables()))));
        });
        List<Ciphertext> corrections = cipher.encrypt(Lists.map(rows, LookUp::correction));
        return cipher.combine(
                rows.size(),
                1,
                i -> Cipher.flatten(List.of(rows.get(i).cells(), List.of(Term.of(corrections.get(i))))));
    }

    /** All sums are formed in one batch, since a level may have thousands. */
    private void addUpPolynomials(Level level) {
        Polynomials polynomials = new Polynomials(session);
        List<Map<Integer, List<List<Ciphertext>>>> groups = new ArrayList<>();
        List<Supplier<List<Term<Ciphertext>>>> columns = new ArrayList<>();
        for (Question question : level.questions()) {
            for (int bin = 0; bin < session.layout.bins(); bin++) {
                Map<Integer, List<List<Ciphertext>>> byOrder = new TreeMap<>();
                for (Poly.Reduction condition : question.conditions()) {
                    byOrder.computeIfAbsent(condition.by(), order -> new ArrayList<>())
                            .add(polynomials.fetch(condition.of(), bin));
                }
                byOrder.values().stream()
                        .filter(group -> group.size() > 1)
                        .forEach(group -> IntStream.range(0, longest(group))
                                .forEach(i -> columns.add(() -> Cipher.column(group, i))));
                groups.add(byOrder);
            }
        }
        Iterator<Ciphertext> added =
                cipher.combine(columns.size(), 1, i -> columns.get(i).get()).iterator();
        for (Map<Integer, List<List<Ciphertext>>> byOrder : groups) {
            List<Sum> own = new ArrayList<>();
            byOrder.forEach((order, group) -> own.add(new Sum(
                    order, group.size() == 1 ? group.get(0) : Lists.tabulate(longest(group), i -> added.next()))));
            sums.add(own);
            terms = Math.max(
                    terms,
                    own.stream()
                            .mapToInt(sum -> sum.coefficients().size() - sum.order())
                            .sum());
        }
    }

    private static int longest(List<List<Ciphertext>> polynomials) {
        return polynomials.stream().mapToInt(List::size).max().orElse(0);
    }
}
