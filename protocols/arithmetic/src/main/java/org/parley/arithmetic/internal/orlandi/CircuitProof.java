package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.parley.api.Codec;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;

/**
 * A zero-knowledge proof that committed values satisfy a {@link ProductEquations}. For each equation it is the usual Σ-protocol
 * for a product: the prover knows an opening of X with value x, and Z − x·Y commits to 0. All share one challenge.
 *
 * @param wires the commitments to the wires behind the inputs
 * @param nonces two for each equation
 * @param responses two for each equation; the second's value must be 0
 */
record CircuitProof(List<Point> wires, List<Point> nonces, List<Opening> responses) {
    static Codec<CircuitProof> codec(ProductEquations circuit, int inputs) {
        Codec<List<Point>> wires = Pedersen.POINT.times(circuit.values.size() - 1 - inputs);
        Codec<List<Point>> nonces = Pedersen.POINT.times(2 * circuit.equations.size());
        Codec<List<Opening>> responses = Opening.CODEC.times(2 * circuit.equations.size());
        return Codec.of(
                (proof, out) -> {
                    wires.write(proof.wires, out);
                    nonces.write(proof.nonces, out);
                    responses.write(proof.responses, out);
                },
                in -> new CircuitProof(wires.read(in), nonces.read(in), responses.read(in)));
    }

    static CircuitProof prove(ProductEquations circuit, List<Opening> inputs, Seed context) {
        List<Opening> inner =
                Opening.blind(circuit.values.subList(1 + inputs.size(), circuit.values.size()), Seed.random());
        List<Opening> openings = joined(Opening.plain(ONE), inputs, inner);
        Function<ProductEquations.Form, Opening> open = form ->
                Opening.combine(Lists.map(form.terms(), term -> new Term<>(term.weight(), openings.get(term.value()))));
        List<Opening> masks = new ArrayList<>(Opening.random(Seed.random(), 2 * circuit.equations.size()));
        List<Opening> nonces = new ArrayList<>();
        List<Opening> secrets = new ArrayList<>();
        for (int i = 0; i < circuit.equations.size(); i++) {
            ProductEquations.Equation equation = circuit.equations.get(i);
            Opening x = open.apply(equation.x());
            Opening y = open.apply(equation.y());
            masks.set(2 * i + 1, masks.get(2 * i + 1).withValue(ZERO));
            nonces.add(masks.get(2 * i));
            nonces.add(masks.get(2 * i + 1).plus(masks.get(2 * i).value(), y));
            secrets.add(x);
            secrets.add(open.apply(equation.z()).plus(x.value().negate(), y).withValue(ZERO));
        }
        List<Point> wires = Pedersen.commit(inner);
        List<Point> committed = Pedersen.commit(nonces);
        BigInteger e =
                transcript(context, Pedersen.commit(inputs), wires, committed).below(Pedersen.P);
        return new CircuitProof(
                wires, committed, Lists.tabulate(masks.size(), i -> masks.get(i).plus(e, secrets.get(i))));
    }

    /** Checks Com(s) = T + e·X and Com(0, t) = T′ + e·Z − s·Y for all equations, as one random combination. */
    boolean holds(ProductEquations circuit, List<Point> inputs, Seed context) {
        Seed transcript = transcript(context, inputs, wires, nonces);
        BigInteger e = transcript.below(Pedersen.P);
        Hash all = new Hash("orlandi/circuit/weights")
                .add(transcript.bytes())
                .add(Opening.CODEC.times(responses.size()).encode(responses));
        List<BigInteger> weights = Pedersen.weights(Seed.of(all), nonces.size());
        List<Point> points = joined(Pedersen.CURVE.generator().point(), inputs, wires);
        List<BigInteger> totals = new ArrayList<>(Collections.nCopies(points.size(), ZERO));
        for (int i = 0; i < circuit.equations.size(); i++) {
            if (responses.get(2 * i + 1).value().signum() != 0) {
                return false;
            }
            ProductEquations.Equation equation = circuit.equations.get(i);
            BigInteger second = weights.get(2 * i + 1);
            ProductEquations.Form sum = ProductEquations.NOTHING
                    .plus(weights.get(2 * i).multiply(e), equation.x())
                    .plus(second.multiply(e), equation.z())
                    .plus(second.multiply(responses.get(2 * i).value()).negate(), equation.y());
            sum.terms()
                    .forEach(term ->
                            totals.set(term.value(), totals.get(term.value()).add(term.weight())));
        }
        List<Term<Point>> terms = new ArrayList<>(Pedersen.weigh(weights, nonces));
        terms.addAll(Pedersen.weigh(totals, points));
        return Pedersen.combine(terms).equals(Pedersen.commit(Opening.combine(Pedersen.weigh(weights, responses))));
    }

    static Seed transcript(Seed context, List<Point> inputs, List<Point> wires, List<Point> nonces) {
        Hash hash = new Hash("orlandi/circuit").add(context.bytes());
        Stream.of(inputs, wires, nonces).flatMap(List::stream).forEach(point -> hash.add(Pedersen.POINT.encode(point)));
        return Seed.of(hash);
    }

    private static <T> List<T> joined(T one, List<T> inputs, List<T> inner) {
        List<T> all = new ArrayList<>(List.of(one));
        all.addAll(inputs);
        all.addAll(inner);
        return all;
    }
}
