package org.parley.benchmarks.mixed;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.Executable;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.Translation;
import org.parley.l1.spi.host.LocalHost;

/** The examples in {@code examples/l1}, beside the paper's Tables I and II and on the network of its Figure 5. */
public final class L1Suite implements Suite {
    private static final Duration NO_LATENCY = Duration.ZERO;
    private static final double NO_LIMIT = Double.POSITIVE_INFINITY;

    /** For 4 to 64 elements: Aggarwal and Fairplay with 16 bits, then both with 32. */
    private static final int[][] PAPER_MEDIANS = {
        {731, 1526, 1440, 2838},
        {931, 3309, 1885, 6001},
        {1165, 7043, 2353, 13543},
        {1395, 18473, 2794, 33951},
        {1620, 51761, 3250, 96167}
    };

    private record Job(Executable program, IntFunction<Map<String, String>> files, Object answer) {
        Simulation<Executable.Output> run(Duration latency, double bitsPerSecond) {
            Simulation<Executable.Output> run = program.runLocally(
                    new Simulator(Cryptosystems::deal),
                    new LocalHost(latency, bitsPerSecond, (player, line) -> {}),
                    files);
            if (!run.result().lines().equals(List.of(answer.toString()))) {
                throw new IllegalStateException("A case study gave the wrong answer.");
            }
            return run;
        }

        /** The median of so many runs, after as many to warm up. */
        double millis(int runs, Duration latency, double bitsPerSecond) {
            IntStream.range(0, runs).forEach(i -> run(NO_LATENCY, NO_LIMIT));
            return DoubleStream.generate(() -> {
                        long start = System.nanoTime();
                        run(latency, bitsPerSecond);
                        return (System.nanoTime() - start) / 1e6;
                    })
                    .limit(runs)
                    .sorted()
                    .toArray()[runs / 2];
        }

        double millis() {
            return millis(9, NO_LATENCY, NO_LIMIT);
        }
    }

    @Override
    public boolean run(PerformancePage page) throws IOException {
        Path examples = page.checkout().resolve("examples/l1");
        double median = median(compile(examples, "median.l1", 32), 64, 32).millis(21, NO_LATENCY, NO_LIMIT);
        double average =
                average(compile(examples, "weighted-average.l1", 32), 32).millis();
        Table targets = new Table("Case", "The paper", "Parley", "Target", "Met");
        targets.row(
                "Median, 64 elements of 32 bits each",
                "3,250 ms",
                Table.format(median) + " ms",
                "≤ 300 ms",
                median <= 300 ? "yes" : "**no**");
        targets.row(
                "Weighted average, 32 bits",
                "11,010 ms",
                Table.format(average) + " ms",
                "≤ 500 ms",
                average <= 500 ? "yes" : "**no**");

        Table averages = new Table("Weighted average, ms (the paper)", "Mixed", "Circuit only");
        averages.row(
                "16 bits",
                beside(average(compile(examples, "weighted-average.l1", 16), 16).millis(), 2446),
                beside(
                        average(compile(examples, "weighted-average-gc.l1", 16), 16)
                                .millis(),
                        12034));
        averages.row(
                "32 bits",
                "above",
                beside(
                        average(compile(examples, "weighted-average-gc.l1", 32), 32)
                                .millis(),
                        69150));

        page.write(
                "l1",
                Stream.of(targets, medians(examples), averages, divisions(examples), PerformancePage.machine())
                        .map(Object::toString)
                        .collect(joining("\n\n")));
        return median <= 300 && average <= 500;
    }

    private static Table medians(Path examples) {
        Table table = new Table(
                "Median, ms (the paper)",
                "Mixed, 16 bits",
                "Circuit only, 16 bits",
                "Mixed, 32 bits",
                "Circuit only, 32 bits");
        List<Executable> programs =
                Lists.tabulate(4, i -> compile(examples, i % 2 == 0 ? "median.l1" : "median-gc.l1", i < 2 ? 16 : 32));
        for (int row = 0; row < PAPER_MEDIANS.length; row++) {
            int n = 4 << row;
            List<Object> cells = new ArrayList<>(List.of(n + " elements each"));
            for (int i = 0; i < programs.size(); i++) {
                cells.add(
                        n == 64 && i == 2
                                ? "above"
                                : beside(
                                        median(programs.get(i), n, i < 2 ? 16 : 32)
                                                .millis(),
                                        PAPER_MEDIANS[row][i]));
            }
            table.row(cells.toArray());
        }
        return table;
    }

    private static Table divisions(Path examples) {
        Table table = new Table(
                "Division, 8 bits", "The paper's ranking", "ms", "ms at 50 ms and 5 Mbit/s", "Rounds", "Bytes");
        List<String> variants = List.of("long-gc", "newton-gc", "long-he", "newton-he");
        List<String> ranks = List.of("one of the two fastest", "slowest", "third", "one of the two fastest");
        for (int i = 0; i < variants.size(); i++) {
            Job job = new Job(
                    compile(examples, "division-" + variants.get(i) + ".l1", 8),
                    player -> Map.of("numbers", player == 1 ? "200" : "7"),
                    200 / 7);
            Simulation<?> run = job.run(NO_LATENCY, NO_LIMIT);
            table.row(
                    "`" + variants.get(i) + "`",
                    ranks.get(i),
                    job.millis(3, NO_LATENCY, NO_LIMIT),
                    job.millis(3, Duration.ofMillis(50), 5e6),
                    run.rounds(),
                    run.bytes());
        }
        return table;
    }

    /** The two lists interleave, and span the positive numbers of that width. */
    private static Job median(Executable program, int n, int bits) {
        long step = (1L << (bits - 1)) / (2L * n + 1);
        return new Job(
                program,
                player -> Map.of(
                        "elements",
                        IntStream.range(0, n)
                                .mapToObj(i -> String.valueOf((2L * i + player) * step))
                                .collect(joining("\n"))),
                n * step);
    }

    private static Job average(Executable program, int bits) {
        long value = (1L << bits) - 1;
        return new Job(
                program,
                player -> Map.of("values", (value + "\n").repeat(64), "weight", String.valueOf(value)),
                BigInteger.valueOf(value).pow(2).shiftLeft(1));
    }

    private static String beside(double ours, int paper) {
        return Table.format(ours) + " (" + Table.format(paper) + ")";
    }

    private static Executable compile(Path examples, String name, int bits) {
        UnaryOperator<String> reader = file -> {
            try {
                return Files.readString(examples.resolve(file))
                        .replaceFirst("int32 bits = [0-9]+;", "int32 bits = " + bits + ";");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        Builtins builtins = new Builtins(List.of());
        return new Executable(
                Translation.of(Source.read(name, reader.apply(name), reader), 2, builtins),
                builtins,
                L1Suite.class.getClassLoader());
    }
}
