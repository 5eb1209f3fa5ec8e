package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.plan.Level.Stage;

/** Plans level after level, names their steps and groups them in batches. It gives up once a cost limit is passed. */
public final class LevelScheduler {
    /** The most work, over all parties, that a hit at a batch's first level can make useless. */
    private static final double BATCH_SECONDS = 4;

    private static final int BATCH_LEVELS = 16;

    private final Settings settings;
    private final List<Integer> committee;
    private final Planner planner;
    private final IdentityHashMap<Poly, Stage> homes = new IdentityHashMap<>();

    private LevelScheduler(Settings settings) {
        this.settings = settings;
        this.committee = settings.committee();
        this.planner = settings.literal() ? new LiteralPlanner() : new FastPlanner();
    }

    public static Schedule schedule(Goal goal, Settings settings, int elementBytes) {
        LevelScheduler scheduler = new LevelScheduler(settings);
        Estimate estimate = new Estimate(settings, goal.search(), elementBytes);
        List<List<Level>> batches = new ArrayList<>();
        List<Level> batch = new ArrayList<>();
        double batchStart = 0;
        for (long score = goal.highest();
                score >= goal.lowest() && !estimate.excess().isPresent();
                score--) {
            Level level = scheduler.level(goal, (int) score);
            boolean first = batches.isEmpty();
            if (first
                    || settings.literal()
                    || batch.size() == BATCH_LEVELS
                    || estimate.totalSeconds() - batchStart > BATCH_SECONDS) {
                batch = new ArrayList<>();
                batches.add(batch);
                batchStart = estimate.totalSeconds();
            }
            estimate.add(level, batch.isEmpty());
            batch.add(level);
        }
        return new Schedule(settings, goal.search(), elementBytes, batches, scheduler.homes, estimate);
    }

    private Level level(Goal goal, int score) {
        String step = "level-" + (goal.highest() - (long) score + 1);
        List<Formula> formulas = goal.atScore().apply(score);
        formulas.forEach(this::checkParties);
        Level.Method method = planner.method(formulas, goal.search());
        List<Question> questions = formulas.stream()
                .map(formula -> planner.question(formula, method, goal.search()))
                .collect(toList());
        List<Integer> readers = questions.stream()
                .flatMap(question -> question.readers().stream())
                .map(Own::party)
                .distinct()
                .sorted()
                .collect(toList());

        Map<Integer, List<Poly>> inputsByParty = new TreeMap<>();
        Map<Integer, List<Poly>> othersByDepth = new TreeMap<>();
        IdentityHashMap<Poly, Integer> depths = new IdentityHashMap<>();
        for (Poly poly : planner.takeFresh()) {
            if (poly instanceof Poly.Encrypted input) {
                inputsByParty
                        .computeIfAbsent(input.own().party(), party -> new ArrayList<>())
                        .add(poly);
            } else {
                int depth = 1
                        + sources(poly)
                                .mapToInt(source -> depths.getOrDefault(source, 0))
                                .max()
                                .orElse(0);
                depths.put(poly, depth);
                othersByDepth
                        .computeIfAbsent(depth, ignored -> new ArrayList<>())
                        .add(poly);
            }
        }
        List<Stage> inputs = new ArrayList<>();
        inputsByParty.forEach((party, polys) -> inputs.add(stage(step + "/encrypt", List.of(party), polys)));
        List<Stage> stages = new ArrayList<>();
        othersByDepth.values().forEach(polys -> addStages(step, polys, stages));
        return new Level(step, score, inputs, stages, method, questions, readers);
    }

    /** Polynomials that do not depend on each other: the mixtures share one step. */
    private void addStages(String step, List<Poly> polys, List<Stage> stages) {
        List<Poly> mixtures = new ArrayList<>();
        for (Poly poly : polys) {
            if (poly instanceof Poly.Product product) {
                List<Integer> owners =
                        product.factors().stream().map(Own::party).collect(toList());
                stages.add(stage(step + "/union-" + (stages.size() + 1), owners, List.of(poly)));
            } else {
                mixtures.add(poly);
            }
        }
        if (!mixtures.isEmpty()) {
            stages.add(stage(step + "/combine-" + (stages.size() + 1), committee, mixtures));
        }
    }

    private Stage stage(String step, List<Integer> senders, List<Poly> polys) {
        Stage stage = new Stage(step, senders, polys);
        polys.forEach(poly -> homes.put(poly, stage));
        return stage;
    }

    private static Stream<Poly> sources(Poly poly) {
        return poly instanceof Poly.Product product
                ? product.base().map(Stream::of).orElseGet(Stream::empty)
                : ((Poly.Mixture) poly).operands().stream().map(Poly.Reduction::of);
    }

    private void checkParties(Formula formula) {
        if (formula.highestParty() > settings.parties()) {
            throw new BadInputException("The expression uses a set of party " + formula.highestParty()
                    + ", but the run has only " + settings.parties() + " parties.");
        }
    }
}
