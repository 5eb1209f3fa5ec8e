package org.parley.benchmarks.primitives;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;

/** Runs the JMH benchmarks, each in a JVM of its own. They have no targets. */
public final class PrimitivesSuite implements Suite {
    @Override
    public boolean run(PerformancePage page) throws IOException, RunnerException {
        page.write(
                "primitives",
                measure(CipherBenchmark.class) + "\n\n" + measure(CurveBenchmark.class) + "\n\n"
                        + PerformancePage.machine());
        return true;
    }

    /** A row for each benchmark method and a column for each scheme, with the median of three iterations. */
    private static Table measure(Class<?> benchmarks) throws RunnerException {
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .include(benchmarks.getName())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .forks(1)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.seconds(2))
                        .measurementIterations(3)
                        .measurementTime(TimeValue.milliseconds(400))
                        .shouldFailOnError(true)
                        .build())
                .run();
        Set<String> headings = new LinkedHashSet<>(List.of("µs for each item"));
        Map<String, List<Object>> rows = new LinkedHashMap<>();
        for (RunResult result : results) {
            String name = result.getPrimaryResult()
                    .getLabel()
                    .replaceAll("[A-Z]", " $0")
                    .toLowerCase(Locale.ROOT);
            headings.add(Objects.requireNonNullElse(result.getParams().getParam("scheme"), "secp256k1"));
            rows.computeIfAbsent(name, ignored -> new ArrayList<>(List.of(name)))
                    .add(result.getPrimaryResult().getStatistics().getPercentile(50));
        }
        Table table = new Table(headings.toArray(String[]::new));
        rows.values().forEach(row -> table.row(row.toArray()));
        return table;
    }
}
