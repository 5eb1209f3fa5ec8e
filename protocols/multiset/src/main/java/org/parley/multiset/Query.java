package org.parley.multiset;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.function.IntFunction;
import org.parley.api.BadInputException;
import org.parley.api.Setup;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.plan.Goal;
import org.parley.multiset.internal.plan.LevelScheduler;
import org.parley.multiset.internal.plan.Settings;

/** What the parties want to know: an expression's value, or the best score at which some expression has an element. */
public final class Query {
    private final Goal goal;

    private Query(Goal goal) {
        this.goal = goal;
    }

    /** Reveals the expression's value, with multiplicities. */
    public static Query of(Expression expression) {
        return new Query(new Goal(false, 1, 1, score -> List.of(expression.formula)));
    }

    /**
     * Tries the scores from {@code highest} down to {@code lowest} and stops at the first whose expression is not empty.
     * Reveals that score and those elements, each once; the literal evaluator also decrypts their multiplicities, so write
     * expressions whose first hit has none above 1. The relay can tell the score from the number of rounds.
     */
    public static Query best(int highest, int lowest, IntFunction<Expression> atScore) {
        return bestOfMany(highest, lowest, score -> List.of(atScore.apply(score)));
    }

    /** Like {@link #best}, with several expressions for each score. Also reveals which of them hold each element. */
    public static Query bestOfMany(int highest, int lowest, IntFunction<List<Expression>> atScore) {
        return new Query(new Goal(
                true,
                highest,
                lowest,
                score -> atScore.apply(score).stream()
                        .map(expression -> expression.formula)
                        .collect(toList())));
    }

    /** Whether larger bounds on its sets would leave the answer as it is: it has no scores and no ranks. */
    boolean ignoresPadding() {
        return !goal.search() && goal.firstLeaves().stream().noneMatch(leaf -> leaf.shape() == Formula.Shape.RANKING);
    }

    /**
     * Works out how to answer this query in a run that has {@link Plan#PARAMETERS}.
     *
     * @param elementBytes the longest element in bytes of UTF-8; elements that get published are padded to it
     * @throws BadInputException if a parameter is wrong, or an expression names a party that the run lacks
     */
    public Plan plan(Setup setup, int elementBytes) {
        return new Plan(LevelScheduler.schedule(goal, Settings.of(setup), elementBytes));
    }
}
