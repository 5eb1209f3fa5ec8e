package org.parley.benchmarks.multiset;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WorstCaseTest {
    @Test
    void operationsAreCountedOverAllPartiesAndScores() {
        // At the two scores there are 1 and 2 probes. Each has a term for each of 2 or 3 coefficients and one blinder.
        Counting.Operations counted = WorstCase.of("mr-sb", 2, 2).measure().operations();
        assertThat(counted.shares()).isEqualTo(2 * (1 + 2));
        assertThat(counted.multiplications()).isEqualTo((2 + 1) + 2 * (3 + 1));
    }
}
