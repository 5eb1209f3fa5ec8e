package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;

/**
 * The count, the sum and the sum of squares of some numbers.
 *
 * <p>Parties add up theirs by Orlandi's Input and Open. Squaring each number by Mul would not bind a cheater, whose
 * numbers could wrap around modulo p to any sum of squares, a negative one included. So each party squares its own, and
 * proves that the three values it put in are those of real numbers within the limits.
 */
public record Moments(BigInteger count, BigInteger sum, BigInteger squares) {
    /** How the name of the step continues in which each party shows its share of the totals. */
    public static final String OPENING = "/open";

    private static final int INPUTS = 3;

    public static Moments of(List<BigInteger> numbers) {
        return new Moments(
                BigInteger.valueOf(numbers.size()),
                numbers.stream().reduce(ZERO, BigInteger::add),
                numbers.stream().map(x -> x.multiply(x)).reduce(ZERO, BigInteger::add));
    }

    /**
     * The moments of all parties' numbers together, in two rounds. Each has 1 to {@code most} numbers, whose root mean
     * square is at most {@code bound}.
     */
    public Moments total(Party party, String step, int most, BigInteger bound) {
        BigInteger largest = bound.multiply(BigInteger.valueOf(most));
        ArgumentChecks.require(2 * largest.bitLength() + 8 < Pedersen.P.bitLength(), "These limits could wrap around.");
        Commands commands = new Commands(party);
        List<Integer> everyone = party.setup().everyone();
        Dealing dealing = new Dealing(commands, step + "/input", everyone, INPUTS, List.of(count, sum, squares));
        ProductEquations circuit = circuit(most, bound);
        Codec<CircuitProof> codec = CircuitProof.codec(circuit, INPUTS);
        Broadcast.Round round = commands.broadcast.round(step + "/proof");
        Seed context = round.context(party.index());
        round.post(
                codec,
                () -> party.parallel(1, i -> CircuitProof.prove(circuit, dealing.openings(), context))
                        .get(0));

        List<List<CommittedShare>> inputs = dealing.receive();
        List<Integer> others = commands.others();
        round.receive(codec, Codecs.PASSED, proofs -> {
            party.parallel(others.size(), i -> {
                int other = others.get(i);
                List<Point> committed = Lists.map(inputs.get(other - 1), CommittedShare::commitment);
                if (!proofs.get(other - 1).holds(circuit, committed, round.context(other))) {
                    throw new ProtocolFault(other, "put in totals that no numbers within the limits have.");
                }
                return true;
            });
            return true;
        });
        List<CommittedShare> sums = inputs.stream().reduce(CommittedShare::add).orElseThrow(IllegalStateException::new);
        List<BigInteger> totals = Lists.map(commands.open(step + OPENING, sums), Pedersen::signed);
        return new Moments(totals.get(0), totals.get(1), totals.get(2));
    }

    /** count² times the variance. */
    public BigInteger spread() {
        return count.multiply(squares).subtract(sum.multiply(sum));
    }

    /** Its shape depends on the limits alone. */
    private ProductEquations circuit(int most, BigInteger bound) {
        BigInteger n = BigInteger.valueOf(most);
        ProductEquations circuit = new ProductEquations();
        ProductEquations.Form c = circuit.wire(count);
        ProductEquations.Form s = circuit.wire(sum);
        ProductEquations.Form q = circuit.wire(squares);
        ProductEquations.Form further = c.minus(ProductEquations.constant(ONE));
        circuit.requireUnsigned(further, n.subtract(ONE).bitLength());
        circuit.requireUnsigned(
                ProductEquations.constant(n).minus(c), n.subtract(ONE).bitLength());
        // These two keep the products below from wrapping around.
        int sumBits = n.multiply(bound).bitLength();
        circuit.requireUnsigned(s.plus(ONE, ProductEquations.constant(ONE.shiftLeft(sumBits))), sumBits + 1);
        circuit.requireUnsigned(
                ProductEquations.NOTHING.plus(bound.pow(2), c).minus(q),
                n.multiply(bound.pow(2)).bitLength());
        // The spread c·q − s² is never negative, and as a multiple of c − 1 modulo p it is 0 for a single number.
        ProductEquations.Form spread = circuit.unsigned(spread().mod(Pedersen.P), most == 1 ? 0 : 2 * sumBits);
        ProductEquations.Form square = circuit.wire(sum.multiply(sum));
        circuit.requireProduct(s, s, square);
        circuit.requireProduct(c, q, spread.plus(ONE, square));
        BigInteger quotient = count.equals(ONE)
                ? ZERO
                : circuit.valueOf(spread).multiply(count.subtract(ONE).modInverse(Pedersen.P));
        circuit.requireProduct(circuit.wire(quotient), further, spread);
        return circuit;
    }

    @Override
    public String toString() {
        return "Moments[redacted]";
    }
}
