package org.parley.crypto.spi.curve;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.crypto.spi.Lists;

class MultiplesTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void agreesWithBouncyCastle(boolean small) {
        Curve curve = small ? Curve.SECP256K1 : Curve.P384;
        Random random = new Random(1);
        List<BigInteger> edges = List.of(
                BigInteger.ZERO,
                BigInteger.ONE,
                BigInteger.valueOf(-17),
                curve.order(),
                curve.order().subtract(BigInteger.ONE));
        List<Point> points = new ArrayList<>(
                curve.generator().multiply(Lists.tabulate(small ? 300 : 5, i -> new BigInteger(250, random))));
        points.set(1, Point.INFINITY);
        List<List<BigInteger>> scalars = Lists.tabulate(
                points.size(), i -> i == 0 ? edges : Lists.tabulate(i % 3, j -> new BigInteger(400, random)));

        List<Point> expected = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            for (BigInteger scalar : scalars.get(i)) {
                expected.add(
                        curve.fromReference(curve.toReference(points.get(i)).multiply(scalar.mod(curve.order()))));
            }
        }

        assertThat(Multiples.of(curve, points, scalars)).isEqualTo(expected);
    }
}
