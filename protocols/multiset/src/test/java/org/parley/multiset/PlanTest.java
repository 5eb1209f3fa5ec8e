package org.parley.multiset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Progress;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.crypto.Cryptosystem;
import org.parley.multiset.internal.plan.Goal;
import org.parley.multiset.internal.plan.LevelScheduler;
import org.parley.multiset.internal.plan.Settings;

/** What a plan says of itself, and what others can build on it. */
class PlanTest {
    /** All that a protocol from elsewhere needs. */
    private static final class OverThreshold extends MultisetProtocol {
        private static final Parameter<Integer> THRESHOLD =
                Parameter.integer("threshold", "how many must hold an element", 1, 1000);

        OverThreshold() {
            super("over-threshold", THRESHOLD);
        }

        @Override
        protected Query query(Setup setup) {
            Expression all = Expression.union(setup, party -> Expression.set(party, setup.size(), 1, Input::lines));
            return Query.of(all.reduce(setup.get(THRESHOLD) - 1));
        }

        @Override
        protected String output(Setup setup) {
            return "Everyone learns the elements that enough parties hold, and how many do.";
        }
    }

    @Test
    void aNewProtocolNeedsOnlyAQuery() {
        assertThat(Runs.fields(Runs.simulator()
                        .run(new OverThreshold(), Map.of("threshold", "2"), Runs.inputs("a a b | b c | b c"))))
                .isEqualTo(Map.of("elements", Map.of("b", 2, "c", 1)));
    }

    @Test
    void aCryptosystemPlugsInThroughTheContextClassLoader(@TempDir Path folder) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Cryptosystem.class.getName()), Added.class.getName());
        List<Input> inputs = Runs.inputs("a b | b");
        assertThatThrownBy(() -> Runs.result("mr-sb", "cryptosystem=added", inputs))
                .hasMessageContaining("No cryptosystem is named added");

        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader withJar =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, before)) {
            Thread.currentThread().setContextClassLoader(withJar);
            assertThat(Runs.result("mr-sb", "cryptosystem=added", inputs)).isEqualTo(Runs.winners(1, List.of("b")));
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    public static final class Added extends Tracing {
        @Override
        public String name() {
            return "added";
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mr-sb; ''",
                "mr-sb; colluders=1",
                "mr-sb; evaluator=literal",
                "sr-sb; ''",
                "mr-rb; ''",
                "sr-rb; ''",
                "borda; ''",
                "borda; totals=true",
                "rd(1, S1 + S2 + S3); ''",
                "rd(1, S1 + S2) & S3; ''",
                "(S1 & S2) + S1; ''"
            })
    void theWorstCaseKeepsToTheEstimatedRoundsAndBytes(String what, String parameters) {
        String text =
                Runs.protocol(what).explain(Runs.setup(what, parameters, 3, 3)).orElseThrow();
        Simulation<?> run = Runs.run(Runs.simulator(), what, parameters, 3, Runs.inputs("a b z | c d z | e f z"));

        assertThat(text).contains("Plan: ", "Reveals: Every party learns", " the key");
        assertThat(run.rounds()).isLessThanOrEqualTo(number(text, "at most (\\d+)"));
        assertThat(run.bytes() / 1000.0 / number(text, "(\\d+) kB")).isBetween(0.75, 1.25);
    }

    private static int number(String text, String pattern) {
        return Integer.parseInt(Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /** A party of release 1.0.0 that prepared other scores together would wait for ever. */
    @Test
    void version1PreparesTheSameScoresTogetherAsItAlwaysDid() {
        Setup setup = new Setup(5, 120, Map.of()).toResume(Runs.protocol("mr-sb"));
        Expression common = Expression.intersection(setup, party -> Expression.ranking(party, 120));
        Goal goal = new Goal(true, 120, 1, score -> List.of(common.reduce(score - 1).formula));

        assertThat(LevelScheduler.schedule(goal, Settings.of(setup), 255).batches())
                .map(List::size)
                .containsExactly(16, 16, 15, 10, 9, 7, 7, 6, 5, 5, 5, 4, 4, 4, 4, 3);
    }

    @Test
    void eachFurtherScoreOfMrSbCostsOneRound() {
        Simulation<?> run =
                Runs.run(Runs.simulator(), "mr-sb", "", 5, Runs.inputs("a b c d z | e f g h z | i j k l z"));
        assertThat(run.rounds()).isEqualTo(5 + 5);
    }

    @Test
    void progressRunsUpToItsTotal() {
        List<Progress> seen = new ArrayList<>();
        Runs.run(Runs.simulator().reportingTo(seen::add), "mr-sb", "", 3, Runs.inputs("a z | b z"));
        assertThat(seen)
                .map(Progress::done)
                .isSorted()
                .startsWith(0)
                .contains(1)
                .endsWith(3);
    }

    @Test
    void fewerColludersAreSpelledOutBeforeJoining() {
        assertThat(Runs.protocol("mr-sb").reveals(Runs.setup("mr-sb", "colluders=1", 4, 2)))
                .contains("any 2 together could read all inputs");
    }

    @Test
    void theApplicationsUseOnlyThePublicApi() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/java/org/parley/multiset/internal/applications"))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Files.readString(file).replaceAll("package .*", ""))
                            .doesNotContain(".internal."));
        }
    }
}
