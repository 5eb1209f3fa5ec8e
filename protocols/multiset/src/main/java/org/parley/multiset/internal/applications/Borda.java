package org.parley.multiset.internal.applications;

import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Parameter;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.multiset.Answer;
import org.parley.multiset.Expression;
import org.parley.multiset.Multiset;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/**
 * The Borda count. A voter's first choice gets k points, the second k − 1, and a candidate who is left out none; so the
 * union of the rankings holds each candidate as often as they have points.
 */
public final class Borda extends MultisetProtocol {
    private static final Parameter<Boolean> TOTALS =
            Parameter.flag("totals", "reveals every candidate's points, not only the winners', in far fewer rounds");

    private static final Parameter<List<String>> CANDIDATES = Parameter.of(
                    "candidates",
                    "the only names that a ballot may hold, one on each line; by default any",
                    text -> Input.parse("candidates", text).lines())
            .orElse(List.of());

    private record Totals(Multiset points) implements Result {
        @Override
        public Map<String, @Nullable Object> fields() {
            int best = points.counts().values().stream().reduce(0, Math::max);
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("score", best == 0 ? null : Integer.valueOf(best));
            fields.put("winners", points.reduce(Math.max(0, best - 1)).distinct());
            fields.put("totals", points.counts());
            return fields;
        }
    }

    public Borda() {
        super("borda", TOTALS, CANDIDATES);
    }

    @Override
    public void checkSetup(Setup setup) {
        List<String> candidates = setup.get(CANDIDATES);
        if (setup.parameters().containsKey(CANDIDATES.name())) {
            if (candidates.size() < 2 || candidateKeys(setup).size() < candidates.size()) {
                throw new BadInputException("A vote needs at least two candidates, and each only once.");
            }
            if (setup.size() != candidates.size()) {
                throw new BadInputException(
                        "A vote among " + candidates.size() + " candidates needs that size, not " + setup.size() + ".");
            }
        }
        super.checkSetup(setup);
    }

    private static Set<String> candidateKeys(Setup setup) {
        return setup.get(CANDIDATES).stream()
                .map(name -> sharedSpelling(setup, name))
                .collect(toSet());
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        Expression.checkRanking(setup, input);
        Set<String> candidates = candidateKeys(setup);
        for (int i = 0; i < input.lines().size() && !candidates.isEmpty(); i++) {
            if (!candidates.contains(sharedSpelling(setup, input.lines().get(i)))) {
                throw input.errorAt(i, "is none of this vote's candidates; check its spelling");
            }
        }
    }

    @Override
    public InputKind inputKind() {
        return InputKind.RANKING;
    }

    @Override
    protected Query query(Setup setup) {
        int k = setup.size();
        Expression points = Expression.union(setup, voter -> Expression.ranking(voter, k));
        // Anyone's first choice has k points, so no winner has fewer.
        return setup.get(TOTALS)
                ? Query.of(points)
                : Query.best(setup.parties() * k, k, score -> points.reduce(score - 1));
    }

    @Override
    protected Result result(Setup setup, Answer answer) {
        return setup.get(TOTALS) ? new Totals(answer.elements()) : answer;
    }

    @Override
    protected String output(Setup setup) {
        return setup.get(TOTALS)
                ? "Every party learns every candidate's points, but not who gave them. All voters but one can work out that one's ballot."
                : "Every party learns the candidates with the most points, and that number, but not who voted for them."
                        + " The relay can tell the points from the number of rounds.";
    }
}
