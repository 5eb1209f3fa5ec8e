package org.parley.benchmarks.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The short form of the load runs. It checks answers and memory, never speed. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the launcher is a shell script")
class LoadTest {
    @Test
    void idleConnectionsAreSmallAndEveryAppendIsDelivered() throws Exception {
        try (Deployment deployment = Deployment.single(Path.of("..").toAbsolutePath());
                Load load = new Load(deployment)) {
            double empty = deployment.heapMegabytes();

            // 10,000 must fit into a gigabyte.
            assertThat(load.heapWithIdle(300, Duration.ZERO) - empty).isBetween(0.3, 30.0);
            assertThat(load.appendRate(load.channels(32, 20))).isPositive();
            assertThat(load.deliveries(load.fill(50))).hasSize(50);
        }
    }
}
