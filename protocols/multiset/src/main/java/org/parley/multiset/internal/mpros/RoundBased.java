package org.parley.multiset.internal.mpros;

import static java.util.stream.Collectors.toList;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.multiset.Answer;
import org.parley.multiset.Expression;
import org.parley.multiset.Multiset;
import org.parley.multiset.Query;

/** Intersects one element from each party, for every combination of ranks, those with the best score first. */
abstract class RoundBased extends Reconciliation {
    private static final int MAX_COMBINATIONS = 100_000;

    private record Ranked(Answer answer, Map<String, List<Integer>> ranks) implements Result {
        @Override
        public Map<String, @Nullable Object> fields() {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>(answer.fields());
            fields.put("ranks", ranks);
            return fields;
        }

        @Override
        public String toString() {
            return "Ranked[redacted]";
        }
    }

    RoundBased(String name) {
        super(name);
    }

    /** The score of an element that the parties rank like this. */
    abstract int score(IntStream ranks);

    @Override
    protected final Query query(Setup setup) {
        int k = setup.size();
        Expression[][] atRank = new Expression[setup.parties() + 1][k + 1];
        for (int party : setup.everyone()) {
            for (int rank = 1; rank <= k; rank++) {
                int line = k - rank;
                atRank[party][rank] = Expression.set(
                        party,
                        1,
                        1,
                        input -> input.lines().stream().skip(line).limit(1).collect(toList()));
            }
        }
        NavigableMap<Integer, List<int[]>> byScore =
                combinations(setup).collect(Collectors.groupingBy(this::scoreOf, TreeMap::new, toList()));
        return Query.bestOfMany(
                byScore.lastKey(),
                byScore.firstKey(),
                score -> byScore.getOrDefault(score, List.of()).stream()
                        .map(ranks -> Expression.intersection(setup, party -> atRank[party][ranks[party - 1]]))
                        .collect(toList()));
    }

    @Override
    protected final Result result(Setup setup, Answer answer) {
        Map<String, List<Integer>> ranks = new TreeMap<>();
        answer.score().ifPresent(score -> {
            Iterator<int[]> tested = combinations(setup)
                    .filter(combination -> scoreOf(combination) == score)
                    .iterator();
            for (Multiset part : answer.parts()) {
                int[] combination = tested.next();
                part.distinct()
                        .forEach(winner -> ranks.put(
                                winner, IntStream.of(combination).boxed().collect(toList())));
            }
        });
        return new Ranked(answer, ranks);
    }

    @Override
    protected final Optional<String> excess(Setup setup) {
        return Math.pow(setup.size(), setup.parties()) > MAX_COMBINATIONS
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "it would test %d^%d combinations of ranks, more than the limit of %,d",
                        setup.size(),
                        setup.parties(),
                        MAX_COMBINATIONS))
                : super.excess(setup);
    }

    private int scoreOf(int[] ranks) {
        return score(IntStream.of(ranks));
    }

    /** All kⁿ of them: the digits of each number in base k. */
    private static Stream<int[]> combinations(Setup setup) {
        int k = setup.size();
        return IntStream.range(0, (int) Math.pow(k, setup.parties())).mapToObj(number -> {
            int[] ranks = new int[setup.parties()];
            for (int party = 0, rest = number; party < ranks.length; party++, rest /= k) {
                ranks[party] = rest % k + 1;
            }
            return ranks;
        });
    }
}
