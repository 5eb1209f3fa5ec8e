package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;
import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.Tally;

/**
 * A Fiat-Shamir proof of knowing secrets that satisfy equations {@code target = Σ secret · base}. Its bytes are, for random
 * nonces k, each equation's R = Σ k · base and then each secret's z = k + c · secret, where c hashes the statement and every R.
 */
final class Sigma {
    /** A second generator, whose logarithm nobody knows. */
    static final FixedBase H = new FixedBase(CURVE, secondGenerator());

    static final int WEIGHT_BITS = 128;

    private final byte[] statement;
    private final int secrets;
    private final List<List<Equation>> groups = new ArrayList<>();

    /** A public point, or a linear combination of points that is never computed by itself. */
    interface Combination {
        void addTo(PointSum sum, BigInteger factor);

        static Combination of(Point point) {
            return (sum, factor) -> sum.add(point, factor);
        }
    }

    /** The secret with this index, times a base. */
    record Summand(int secret, Combination base) {
        Summand(int secret, Point base) {
            this(secret, Combination.of(base));
        }
    }

    record Equation(Combination target, List<Summand> summands) {
        Equation(Point target, Summand... summands) {
            this(Combination.of(target), List.of(summands));
        }
    }

    /** {@code statement} must hash everything that the equations are made from. */
    Sigma(byte[] statement, int secrets) {
        this.statement = statement;
        this.secrets = secrets;
    }

    static long bytes(long equations, long secrets) {
        return equations * Points.BYTES + secrets * Points.SCALAR_BYTES;
    }

    /** Adds equations, which the prover works on in tasks of their own. */
    Sigma and(List<Equation> equations) {
        int tasks = equations.size() / 512 + 1;
        for (int task = 0; task < tasks; task++) {
            Span part = Span.part(task, tasks, equations.size());
            groups.add(equations.subList(part.from(), part.to()));
        }
        return this;
    }

    Sigma and(Equation equation) {
        return and(List.of(equation));
    }

    byte[] prove(List<BigInteger> witness, Tally.Parallel parallel) {
        List<BigInteger> nonces = Points.randomScalars(secrets);
        byte[] commitments =
                Points.join(parallel.map(groups.size(), group -> Points.encode(commit(groups.get(group), nonces))));
        BigInteger challenge = challenge(commitments);
        ByteBuffer proof = ByteBuffer.allocate(commitments.length + secrets * Points.SCALAR_BYTES)
                .put(commitments);
        for (int i = 0; i < secrets; i++) {
            proof.put(Points.encode(
                    challenge.multiply(witness.get(i)).add(nonces.get(i)).mod(CURVE.order())));
        }
        return proof.array();
    }

    /**
     * Adds each equation's R + c · target − Σ z · base to {@code batch}, under a fresh random weight. The batch then stays zero
     * only if the proof holds.
     *
     * @throws IllegalArgumentException if the proof is malformed
     */
    void addCheck(byte[] proof, PointSum batch) {
        List<Equation> equations = new ArrayList<>();
        groups.forEach(equations::addAll);
        require(proof.length == bytes(equations.size(), secrets), "its proof has the wrong size");
        BodyReader in = new BodyReader(proof);
        List<Point> commitments = in.points(equations.size());
        BigInteger challenge = challenge(in.since(0));
        List<BigInteger> responses = Lists.tabulate(secrets, i -> in.scalar().negate());
        List<BigInteger> weights = Seed.random().bits(WEIGHT_BITS, equations.size());
        for (int i = 0; i < equations.size(); i++) {
            BigInteger weight = weights.get(i);
            batch.add(commitments.get(i), weight);
            equations.get(i).target().addTo(batch, weight.multiply(challenge));
            for (Summand summand : equations.get(i).summands()) {
                summand.base().addTo(batch, weight.multiply(responses.get(summand.secret())));
            }
        }
    }

    private BigInteger challenge(byte[] commitments) {
        return new BigInteger(
                        1,
                        new Hash("tally-challenge")
                                .add(statement)
                                .add(commitments)
                                .finish())
                .mod(CURVE.order());
    }

    private static List<Point> commit(List<Equation> equations, List<BigInteger> nonces) {
        List<PointSum> sums = Lists.map(equations, equation -> {
            PointSum sum = new PointSum();
            equation.summands().forEach(summand -> summand.base().addTo(sum, nonces.get(summand.secret())));
            return sum;
        });
        List<Point> fixed = CURVE.add(
                CURVE.generator().multiply(Lists.map(sums, sum -> sum.remove(Points.G))),
                H.multiply(Lists.map(sums, sum -> sum.remove(H.point()))));
        return CURVE.add(fixed, CURVE.combine(Lists.map(sums, PointSum::terms)));
    }

    /** Of the two points that the hash embeds in, the one whose y is even. */
    private static Point secondGenerator() {
        Point point = CURVE.embed(Arrays.copyOf(new Hash("tally-generator").finish(), CURVE.blockBytes()));
        return (CURVE.encode(point)[Points.BYTES - 1] & 1) == 0 ? point : CURVE.negate(point);
    }
}
