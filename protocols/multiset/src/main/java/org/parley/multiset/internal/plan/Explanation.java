package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.parley.multiset.internal.plan.Level.Stage;

/** A schedule in words. */
public final class Explanation {
    private Explanation() {}

    public static String trust(Settings settings) {
        int colluders = settings.colluders();
        String coalition = colluders == settings.parties() - 1
                ? "Nobody learns more, even if all but one of the parties pool what they see, as long as they run unmodified software."
                : "Nobody learns more, as long as they run unmodified software and no more than " + colluders
                        + " of the " + settings.parties() + " parties pool what they see; any " + (colluders + 1)
                        + " together could read all inputs.";
        String weakKey = settings.cryptosystem().isInsecure(settings.keyBits())
                ? " This run's key is too short to be safe."
                : "";
        String key = settings.jointKeys().isPresent()
                ? " The parties make the key among themselves, so no server can read an input."
                : " The keyserver deals the key, so it could read inputs with the help of one party.";
        return coalition + key + weakKey;
    }

    public static String of(Schedule schedule) {
        Settings settings = schedule.settings();
        Estimate estimate = schedule.estimate();
        List<String> lines = new ArrayList<>();
        lines.add("Plan: " + (settings.literal() ? "literal" : "planned") + " evaluator, "
                + settings.cryptosystem().name() + " with a " + settings.keyBits() + "-bit key; "
                + parties(settings.committee()) + " decrypt together.");
        List<Level> levels = schedule.levels();
        if (schedule.layout().bins() > 1) {
            lines.add("  Elements are hashed into " + schedule.layout().bins()
                    + " bins, each with polynomials of its own.");
        }
        for (int i = 0; i < levels.size(); i++) {
            if (i < 2 || i == levels.size() - 1) {
                describe(schedule, levels.get(i), lines);
            } else if (i == 2) {
                lines.add("  ... and so on, until a score has an element ...");
            }
        }
        lines.add("Rounds: at most " + estimate.rounds() + ".");
        lines.add(String.format(
                Locale.ROOT,
                "Estimated cost: %.2f s of CPU over all parties, %.2f s for the busiest, and %,.0f kB posted%s.",
                estimate.totalSeconds(),
                estimate.busiestSeconds(),
                Math.ceil(estimate.bytes() / 1000),
                schedule.search() ? ", if every score is tried" : ""));
        return String.join("\n", lines);
    }

    private static void describe(Schedule schedule, Level level, List<String> lines) {
        List<Question> questions = level.questions();
        lines.add("  " + (schedule.search() ? "Score " + level.score() + ": " : "")
                + (questions.isEmpty() ? "nothing" : questions.get(0).formula().text())
                + (questions.size() > 1 ? " and " + (questions.size() - 1) + " more" : ""));
        List<String> steps = new ArrayList<>();
        if (!level.inputs().isEmpty()) {
            List<Integer> owners =
                    level.inputs().stream().map(stage -> stage.senders().get(0)).collect(toList());
            steps.add(parties(owners) + ": encrypt own sets, "
                    + schedule.layout().bins()
                            * level.inputs().stream()
                                    .mapToLong(Stage::coefficients)
                                    .sum() + " coefficients in all");
        }
        if (!level.tables().isEmpty()) {
            List<Integer> owners = level.tables().stream()
                    .map(table -> table.own().party())
                    .distinct()
                    .sorted()
                    .collect(toList());
            steps.add(parties(owners) + ": encrypt own sets as tables, "
                    + level.tables().stream()
                            .mapToLong(table -> table.shape().cells())
                            .sum() + " cells in all");
        }
        for (Stage stage : level.stages()) {
            Poly first = stage.polys().get(0);
            steps.add(parties(stage.senders())
                    + (first instanceof Poly.Product
                            ? ": multiply own sets in turn, to a union"
                            : ": intersect and reduce with random polynomials, to one")
                    + " of degree " + first.degree());
        }
        if (level.readers().isEmpty()) {
            steps.add("empty whatever the inputs, so nothing is sent");
        } else {
            addReading(schedule.settings(), level, steps);
        }
        steps.forEach(step -> lines.add("    " + step));
    }

    private static void addReading(Settings settings, Level level, List<String> steps) {
        String readers = parties(level.readers());
        String committee = parties(settings.committee());
        long slots = level.readers().stream().mapToLong(level::slotsOf).sum();
        String testing = readers + ": test own elements against the encrypted sets, " + slots + " in all";
        if (level.method() == Level.Method.PRIVATE_PROBE) {
            steps.add(testing);
            steps.add((level.hasOneReader() ? parties(level.blinders(settings)) : committee)
                    + ": blind these values, and decrypt each for its holder alone; zero means a hit");
        } else if (level.method() == Level.Method.PROBE) {
            steps.add(testing + ", in secret order");
            steps.add(parties(level.blinders(settings)) + ": blind these values");
            steps.add(committee + ": decrypt them" + (level.hasOneReader() ? "" : ", each for its holder alone")
                    + "; zero means a hit");
        } else if (level.method() == Level.Method.DECRYPT) {
            steps.add(committee + ": decrypt the result's polynomial");
            steps.add(readers + ": test own elements against it");
        }
        steps.add(readers
                + (level.hasOneReader()
                        ? ": announce the result"
                        : ": publish the result through a shuffle that hides who held what"));
    }

    private static String parties(List<Integer> parties) {
        int first = parties.get(0);
        int last = parties.get(parties.size() - 1);
        if (parties.size() == 1) {
            return "party " + first;
        }
        return "parties "
                + (last - first + 1 == parties.size()
                        ? first + "-" + last
                        : parties.stream().map(String::valueOf).collect(joining(", ")));
    }
}
