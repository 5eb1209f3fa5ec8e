package org.parley.crypto.spi.curve;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.parley.crypto.spi.Lists;

class RunningSumsTest {
    /** Multiples this small keep meeting each other, their inverses and ∞. */
    @Test
    void stepsAgreeWithBouncyCastleAndLeaveEarlierPointsAlone() {
        Random random = new Random(3);
        for (Curve curve : List.of(Curve.SECP256K1, Curve.P384)) {
            IntFunction<Point> times = n -> curve.fromReference(
                    curve.toReference(curve.generator().point()).multiply(BigInteger.valueOf(n)));
            List<Point> small = Lists.tabulate(3, times);
            int[] expected = new int[600];
            RunningSums sums = new RunningSums(curve, expected.length);
            for (int round = 0; round < 6; round++) {
                for (int i = 0; i < expected.length; i++) {
                    int step = random.nextInt(6) - 2;
                    if (step == 3) {
                        sums.twice(i);
                    } else {
                        sums.add(i, small.get(Math.abs(step)), step < 0);
                    }
                    expected[i] += step == 3 ? expected[i] : step;
                }
                sums.flush();
            }
            Map<Integer, Point> known = new HashMap<>();
            for (int i = 0; i < expected.length; i++) {
                assertThat(sums.get(i)).isEqualTo(known.computeIfAbsent(expected[i], times::apply));
            }
            assertThat(small).isEqualTo(Lists.tabulate(3, times));
        }
    }
}
