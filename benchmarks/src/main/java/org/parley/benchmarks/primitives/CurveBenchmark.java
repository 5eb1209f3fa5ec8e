package org.parley.benchmarks.primitives;

import java.math.BigInteger;
import java.util.List;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.Point;

/** secp256k1 on a batch of 1000 points, beside Bouncy Castle taking them one at a time. */
@State(Scope.Thread)
@OperationsPerInvocation(CurveBenchmark.BATCH)
public class CurveBenchmark {
    static final int BATCH = 1000;

    private final Curve curve = Curve.SECP256K1;
    private final List<BigInteger> scalars = curve.randomScalars(BATCH);
    private final List<Point> points = curve.generator().multiply(scalars);
    private final List<Point> others = curve.generator().multiply(curve.randomScalars(BATCH));

    @Benchmark
    public List<Point> add() {
        return curve.add(points, others);
    }

    @Benchmark
    public List<Point> multiplyFixedBase() {
        return curve.generator().multiply(scalars);
    }

    @Benchmark
    public List<Point> multiplyByOneScalar() {
        return curve.multiply(points, scalars.get(0));
    }

    @Benchmark
    public List<Point> sumOfMultiples() {
        return curve.combine(List.of(Lists.tabulate(BATCH, i -> new Term<>(scalars.get(i), others.get(i)))));
    }

    @Benchmark
    public ECPoint multiplyUnbatched() {
        ECPoint point = CustomNamedCurves.getByName("secp256k1").getG();
        for (BigInteger scalar : scalars) {
            point = point.multiply(scalar).normalize();
        }
        return point;
    }
}
