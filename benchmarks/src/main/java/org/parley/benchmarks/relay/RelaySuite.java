package org.parley.benchmarks.relay;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Table;
import org.parley.relay.spi.Mongo;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.rpc.RelayRequest;

/** Append rate and latency of one deployment, or idle connections. */
public final class RelaySuite {
    private static final int CONNECTIONS = 10_000;
    private static final int WRITERS = 64;
    private static final int ROUNDS = 3;
    private static final int FEW_CHANNELS = 3_000;
    private static final int DELIVERIES = 1_000;

    private RelaySuite() {}

    public static boolean connections(PerformancePage page) throws Exception {
        try (Deployment deployment = Deployment.single(page.checkout());
                Load load = new Load(deployment)) {
            Table table = new Table("Idle connections", "Live heap without (MB)", "With (MB)", "Target");
            // Longer than the silence after which either side gives up.
            table.row(
                    CONNECTIONS,
                    deployment.heapMegabytes(),
                    load.heapWithIdle(CONNECTIONS, Duration.ofSeconds(95)),
                    "all answer, in 1 GB: met");
            page.write("relay-connections", table + "\n\n" + PerformancePage.machine());
            return true;
        }
    }

    public static boolean sqlite(PerformancePage page) throws Exception {
        try (Deployment deployment = Deployment.single(page.checkout())) {
            return appends(page, "relay-sqlite", deployment, 400);
        }
    }

    public static boolean replicaSet(PerformancePage page) throws Exception {
        try (Deployment deployment = Deployment.replicated(page.checkout())) {
            return appends(page, "relay-mongodb", deployment, 100);
        }
    }

    private static boolean appends(PerformancePage page, String section, Deployment deployment, int entriesPerWriter)
            throws Exception {
        try (Load load = new Load(deployment)) {
            Optional<Mongo> mongo = deployment.place().mongo();
            long scansBefore = mongo.map(BareDriver::collectionScans).orElse(0L);
            double[] relay = new double[ROUNDS];
            double[] bare = new double[ROUNDS];
            for (int round = -2; round < ROUNDS; round++) {
                List<List<RelayRequest.Append>> channels = load.channels(WRITERS, entriesPerWriter);
                relay[Math.max(round, 0)] = load.appendRate(channels);
                bare[Math.max(round, 0)] = BareDriver.rate(deployment.place(), channels);
            }
            List<ChannelId> few = load.fill(FEW_CHANNELS);
            load.deliveries(few.subList(DELIVERIES, FEW_CHANNELS));
            double[] before = load.deliveries(few.subList(0, DELIVERIES));
            List<ChannelId> many = load.fill(9 * FEW_CHANNELS);
            Collections.shuffle(many, new Random(1));
            // The second relay first has to catch up with the change stream.
            load.deliveries(many.subList(DELIVERIES, DELIVERIES + 100));
            double[] after = load.deliveries(many.subList(0, DELIVERIES));

            double share = percentile(relay, 50) / percentile(bare, 50);
            double growth = percentile(after, 50) / percentile(before, 50);
            long scans = mongo.map(BareDriver::collectionScans).orElse(0L) - scansBefore;
            Table table = new Table("Figure", "Measured", "Target");
            table.row(
                    "Appends a second: relay, bare driver",
                    pair(percentile(relay, 50), percentile(bare, 50)),
                    verdict(share, "≥ 0.5×", share >= 0.5));
            table.row(
                    "Delivery p50, p99 (ms), 3,000 channels", pair(percentile(before, 50), percentile(before, 99)), "");
            table.row(
                    "The same with 30,000",
                    pair(percentile(after, 50), percentile(after, 99)),
                    verdict(growth, "p50 ≤ 1.5×", growth <= 1.5));
            if (mongo.isPresent()) {
                table.row("Collection scans", scans, "none: " + (scans == 0 ? "met" : "**missed**"));
            }
            page.write(section, table.toString());
            return share >= 0.5 && growth <= 1.5 && scans == 0;
        }
    }

    private static double percentile(double[] values, int percent) {
        return Arrays.stream(values).sorted().toArray()[values.length * percent / 100];
    }

    private static String pair(double first, double second) {
        return Table.format(first) + "; " + Table.format(second);
    }

    private static String verdict(double ratio, String target, boolean met) {
        return target + ": " + (met ? "met" : "**missed**") + ", " + Table.format(ratio) + "×";
    }
}
