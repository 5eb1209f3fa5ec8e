package org.parley.benchmarks.multiset;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.benchmarks.multiset.WorstCase.Cost;

/** The speed targets, the planner against the literal evaluator, and how each protocol scales with n and k. */
public final class MultisetSuite implements Suite {
    private static final List<String> PROTOCOLS = List.of("mr-sb", "sr-sb", "mr-rb", "sr-rb");
    private static final List<Integer> SIZES = List.of(2, 3, 4, 5, 7, 10);
    private static final int FIXED = 5;
    /** Keeps the suite short: the round-based protocols' cost is linear in this number anyway. */
    private static final int MAX_COMBINATIONS = 4000;

    private final Map<WorstCase, Cost> measured = new HashMap<>();
    private boolean allMet = true;

    @Override
    public boolean run(PerformancePage page) throws IOException {
        warmUp();
        page.write("multiset-evaluators", evaluators());
        page.write("multiset-targets", targets() + "\n\n" + PerformancePage.machine());
        page.write("multiset-scaling", scaling());
        BitmapEncoder.saveBitmap(
                List.of(chart("5 parties", "list length k", false), chart("Lists of 5", "parties n", true)),
                1,
                2,
                page.folder().resolve("images/multiset-scaling.png").toString(),
                BitmapEncoder.BitmapFormat.PNG);
        return allMet;
    }

    private static void warmUp() {
        PROTOCOLS.forEach(protocol -> WorstCase.of(protocol, 4, 4).median(3));
        WorstCase.of("mr-sb", 3, 4).median(100);
        WorstCase.of("mr-sb", 3, 3).underPaillier(1024).literal().median(1);
    }

    private String evaluators() {
        WorstCase small = WorstCase.of("mr-sb", 3, 4);
        Cost baseline = small.underPaillier(1024).literal().median(3);
        Table table = new Table(
                "Evaluator", "Cryptosystem", "Scalar multiplications", "Rounds", "CPU (s)", "Speed-up", "Target");
        compare(table, "literal", "Paillier-1024", baseline, baseline, 0);
        compare(table, "planned", "Paillier-1024", small.underPaillier(1024).median(5), baseline, 20);
        compare(table, "planned", "Paillier-2048", small.underPaillier(2048).median(1), baseline, 0);
        compare(table, "literal", "ElGamal-256", small.literal().median(3), baseline, 0);
        compare(table, "planned", "ElGamal-256", small.median(15), baseline, 100);
        return table.toString();
    }

    private void compare(Table table, String evaluator, String cryptosystem, Cost cost, Cost baseline, int target) {
        double speedUp = baseline.seconds() / cost.seconds();
        table.row(
                evaluator,
                cryptosystem,
                cost.operations().multiplications(),
                cost.rounds(),
                cost.seconds(),
                Table.format(speedUp) + "×",
                target == 0 ? "" : "≥ " + target + "×: " + verdict(speedUp >= target));
    }

    private String targets() {
        Table table = new Table("Protocol", "n", "k", "c", "CPU (s)", "Busiest party (s)", "Whole JVM (s)", "Target");
        total(table, WorstCase.of("mr-sb", 10, 10), 5);
        total(table, WorstCase.of("mr-sb", 5, 100), 120);
        WorstCase crowd = WorstCase.of("mr-sb", 100, 5);
        target(table, crowd, "≤ 1.5 s for each party: " + verdict(cost(crowd).busiestSeconds() <= 1.5));
        total(table, WorstCase.of("mr-sb", 1000, 3).withColluders(2), 120);
        total(table, WorstCase.of("sr-sb", 5, 10), 30);
        total(table, WorstCase.of("mr-rb", 5, 5), 60);
        total(table, WorstCase.of("sr-rb", 5, 5), 60);
        return table.toString();
    }

    private void total(Table table, WorstCase job, int seconds) {
        target(table, job, "≤ " + seconds + " s: " + verdict(cost(job).seconds() <= seconds));
    }

    private void target(Table table, WorstCase job, String target) {
        Cost cost = cost(job);
        table.row(
                job.protocol(),
                job.n(),
                job.k(),
                job.colluders(),
                cost.seconds(),
                cost.busiestSeconds(),
                cost.processSeconds(),
                target);
    }

    private String verdict(boolean met) {
        allMet &= met;
        return met ? "met" : "**missed**";
    }

    private String scaling() {
        Table table = new Table(
                "Protocol",
                "n",
                "k",
                "Encryptions",
                "Additions",
                "Scalar multiplications",
                "Decryption shares",
                "Rounds",
                "kB",
                "CPU (s)");
        for (String protocol : PROTOCOLS) {
            for (WorstCase job : Stream.concat(series(protocol, false), series(protocol, true))
                    .distinct()
                    .toList()) {
                Cost cost = cost(job);
                Counting.Operations counts = cost.operations();
                table.row(
                        protocol,
                        job.n(),
                        job.k(),
                        counts.encryptions(),
                        counts.additions(),
                        counts.multiplications(),
                        counts.shares(),
                        cost.rounds(),
                        Math.round(cost.bytes() / 1000.0),
                        cost.seconds());
            }
        }
        return table.toString();
    }

    private XYChart chart(String title, String axis, boolean overParties) {
        XYChart chart = new XYChartBuilder()
                .width(520)
                .height(400)
                .theme(Styler.ChartTheme.Matlab)
                .title(title)
                .xAxisTitle(axis)
                .yAxisTitle("CPU of all parties (s)")
                .build();
        chart.getStyler()
                .setYAxisLogarithmic(true)
                .setYAxisMin(0.01)
                .setYAxisMax(100.0)
                .setYAxisDecimalPattern("0.##")
                .setXAxisDecimalPattern("0");
        chart.getStyler().setLegendPosition(Styler.LegendPosition.InsideNW);
        for (String protocol : PROTOCOLS) {
            List<WorstCase> jobs = series(protocol, overParties).toList();
            chart.addSeries(
                    protocol,
                    jobs.stream().map(job -> overParties ? job.n() : job.k()).toList(),
                    jobs.stream().map(job -> cost(job).seconds()).toList());
        }
        return chart;
    }

    private static Stream<WorstCase> series(String protocol, boolean overParties) {
        return SIZES.stream()
                .map(size -> overParties ? WorstCase.of(protocol, size, FIXED) : WorstCase.of(protocol, FIXED, size))
                .filter(job -> protocol.endsWith("sb") || Math.pow(job.k(), job.n()) <= MAX_COMBINATIONS);
    }

    private Cost cost(WorstCase job) {
        return measured.computeIfAbsent(job, ignored -> job.median(1));
    }
}
