package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /** Sets this small gain nothing by bins. Their probes are opened to all, who can then check the result's size. */
    private static final int FEW_ELEMENTS = 32;

    private static final int FEWEST_IN_A_BIN = 4;

    private final Settings settings;
    private final List<Integer> committee;
    private final Planner planner;
    private final IdentityHashMap<Poly, Stage> homes = new IdentityHashMap<>();

    private final Set<String> postedTables = new HashSet<>();

    private LevelScheduler(Settings settings, Layout layout) {
        this.settings = settings;
        this.committee = settings.committee();
        this.planner = settings.literal() ? new LiteralPlanner(layout) : new FastPlanner(layout, settings.prices());
    }

    /** The schedule with the number of bins that costs least, among those within the limits if there are any. */
    public static Schedule schedule(Goal goal, Settings settings, int elementBytes) {
        if (settings.version() == 1 || settings.literal()) {
            return schedule(goal, settings, Layout.WHOLE, elementBytes);
        }
        List<Formula.Held> leaves = goal.firstLeaves();
        int distinct = leaves.stream().mapToInt(Formula.Held::size).max().orElse(0);
        boolean large = distinct >= FEW_ELEMENTS;
        // A ranking's first element has as many copies as the ranking has elements, so its bin is as large as one for
        // all.
        boolean binned = large && leaves.stream().noneMatch(leaf -> leaf.shape() == Formula.Shape.RANKING);
        List<Schedule> schedules = new ArrayList<>();
        for (int bins = 1; bins == 1 || (binned && bins <= distinct / FEWEST_IN_A_BIN); bins *= 2) {
            schedules.add(schedule(goal, settings, Layout.streamed(bins, large), elementBytes));
        }
        return Collections.min(
                schedules,
                Comparator.<Schedule, Boolean>comparing(
                                schedule -> schedule.estimate().excess().isPresent())
                        .thenComparingDouble(schedule -> schedule.estimate().totalSeconds()));
    }

    public static Schedule schedule(Goal goal, Settings settings, Layout layout, int elementBytes) {
        LevelScheduler scheduler = new LevelScheduler(settings, layout);
        Estimate estimate = new Estimate(settings);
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
            Pricing pricing = new Pricing(settings, layout, goal.search(), elementBytes, level, estimate);
            if (first) {
                pricing.addStart(goal.firstLeaves().stream()
                        .mapToInt(Formula.Held::size)
                        .max()
                        .orElse(0));
            }
            pricing.addLevel(batch.isEmpty());
            batch.add(level);
        }
        return new Schedule(settings, layout, goal.search(), elementBytes, batches, scheduler.homes, estimate);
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
        List<LookupTable> tables = new ArrayList<>();
        for (Question question : questions) {
            for (LookupTable table : question.tables()) {
                if (postedTables.add(table.step())) {
                    tables.add(table);
                }
            }
        }
        return new Level(step, score, inputs, tables, stages, method, questions, readers);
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
