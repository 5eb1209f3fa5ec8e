package org.parley.server.spi;

import static java.util.Objects.requireNonNull;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.DoubleSupplier;
import org.parley.wire.Refusal;

/** What a process can tell its operator: metrics, and whether its servers are ready. No label names a user or a channel. */
public final class Monitor {
    /** A number that is read when it is asked for. */
    public enum Reading {
        CONNECTIONS("parley_connections", "Open client connections."),
        CERTIFICATE_EXPIRY("parley_certificate_expiry_timestamp_seconds", "When the server's certificate lapses."),
        REVOCATIONS_FETCHED(
                "parley_revocations_fetched_timestamp_seconds", "When the relay last had the whole revocation list."),
        PREPARED_KEYS("parley_prepared_keys", "Paillier moduli in the keyserver's pool."),
        OVERDUE_MAILS("parley_overdue_mails", "Mails about meetings that are due and not yet sent.");

        private final String metric;
        private final String help;

        Reading(String metric, String help) {
            this.metric = metric;
            this.help = help;
        }
    }

    /** Something that is counted. */
    public enum Event {
        ENTRY_STORED,
        ENTRY_PUT_BACK,
        CHANNEL_EXPIRED,
        FEED_RESUMED,
        ACCOUNT_REGISTERED,
        CODE_MAILED,
        NOTICE_MAILED,
        NOTICE_GIVEN_UP,
        KEY_DEALT
    }

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Map<Reading, Map<String, DoubleSupplier>> readings = new EnumMap<>(Reading.class);
    private final Map<String, Runnable> probes = new ConcurrentSkipListMap<>();
    private final Counter calls = Counter.builder()
            .name("parley_calls_total")
            .help("Calls answered, by outcome: ok or an error code.")
            .labelNames("server", "operation", "outcome")
            .withoutExemplars()
            .register(registry);
    private final Histogram durations = Histogram.builder()
            .name("parley_call_duration_seconds")
            .help("Time from a call's start to its answer.")
            .labelNames("server", "operation")
            .classicOnly()
            .classicUpperBounds(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 20)
            .withoutExemplars()
            .register(registry);
    private final Counter refusals = Counter.builder()
            .name("parley_limit_refusals_total")
            .help("Refusals because of a limit.")
            .labelNames("limit")
            .withoutExemplars()
            .register(registry);
    private final Counter events = Counter.builder()
            .name("parley_events_total")
            .help("What the servers have done.")
            .labelNames("event")
            .withoutExemplars()
            .register(registry);

    public Monitor() {
        for (Reading reading : Reading.values()) {
            Map<String, DoubleSupplier> byServer = new ConcurrentHashMap<>();
            readings.put(reading, byServer);
            GaugeWithCallback.builder()
                    .name(reading.metric)
                    .help(reading.help)
                    .labelNames("server")
                    .callback(report -> byServer.forEach((server, value) -> report.call(value.getAsDouble(), server)))
                    .register(registry);
        }
    }

    public void gauge(Reading reading, String server, DoubleSupplier value) {
        requireNonNull(readings.get(reading)).put(server, value);
    }

    public void count(Event event) {
        events.labelValues(event.name().toLowerCase(Locale.ROOT)).inc();
    }

    /** A server is ready for as long as {@code probe} does not refuse, and until the result is closed. */
    public AutoCloseable readyWhile(String server, Runnable probe) {
        probes.put(server, probe);
        return () -> probes.put(server, () -> {
            throw new Refusal(Refusal.Code.UNAVAILABLE, "It is stopping.");
        });
    }

    /** Why the process cannot serve now; empty if it can. */
    List<String> obstacles() {
        List<String> obstacles = new ArrayList<>(probes.isEmpty() ? List.of("Starting.") : List.of());
        probes.forEach((server, probe) -> {
            try {
                probe.run();
            } catch (Refusal e) {
                obstacles.add(server + ": " + e.getMessage());
            }
        });
        return obstacles;
    }

    PrometheusRegistry registry() {
        return registry;
    }

    void called(String server, String operation, String outcome, long nanos) {
        calls.labelValues(server, operation, outcome).inc();
        durations.labelValues(server, operation).observe(nanos / 1e9);
    }

    void refused(Limit limit) {
        refusals.labelValues(limit.label()).inc();
    }
}
