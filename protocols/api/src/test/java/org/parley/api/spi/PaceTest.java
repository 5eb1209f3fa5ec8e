package org.parley.api.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final AtomicLong seconds = new AtomicLong();
    private final Pace pace = new Pace(() -> Duration.ofSeconds(seconds.get()).toNanos());

    private void compute(int duration) {
        pace.setComputing(1, true);
        seconds.addAndGet(duration);
        pace.setComputing(1, false);
    }

    @Test
    void onlyComputingSetsThePaceAndNeitherWaitingNorStepsThatWereReadBack() {
        pace.report(1, 0, 100);
        pace.report(1, 40, 100);
        seconds.addAndGet(3600);
        assertThat(pace.timeLeft()).isEmpty();

        compute(5);
        pace.report(1, 50, 100);
        assertThat(pace.timeLeft()).contains(Duration.ofSeconds(25));

        seconds.addAndGet(3600);
        compute(15);
        pace.report(1, 60, 100);
        assertThat(pace.timeLeft()).contains(Duration.ofSeconds(40));
    }
}
