package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.arithmetic.Programs.numbers;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.crypto.spi.Seed;

class MomentsTest {
    private static final BigInteger BOUND = BigInteger.valueOf(100);
    private static final BigInteger P = Pedersen.P;

    private static Collection<String> against(Moments claimed, int most) {
        return Cheater.outcomes(3, party -> claimed.total(party, "test", most, BOUND), party -> {
            Moments total = Moments.of(numbers(10)).total(party, "test", most, BOUND);
            return List.of(total.count(), total.sum(), total.squares());
        });
    }

    private static Moments claim(long count, long sum, long squares) {
        return new Moments(BigInteger.valueOf(count), BigInteger.valueOf(sum), BigInteger.valueOf(squares));
    }

    static Stream<Arguments> impossibleTotals() {
        BigInteger rootOfMinusOne = BigInteger.valueOf(5).modPow(P.shiftRight(2), P);
        assertThat(rootOfMinusOne.pow(2).add(ONE).mod(P)).isZero();
        return Stream.of(
                Arguments.of("no number", claim(0, 0, 0), 3),
                Arguments.of("too many numbers", claim(4, 0, 20_000), 3),
                Arguments.of("a number past the bound", claim(1, 101, 101 * 101), 3),
                Arguments.of("a negative variance", claim(2, 4, 1), 3),
                Arguments.of("a wrong square", claim(1, 5, 26), 1),
                Arguments.of("a wrong square where lists may be longer", claim(1, 5, 26), 3),
                Arguments.of("a sum that wraps around", new Moments(BigInteger.TWO, rootOfMinusOne, ZERO), 3),
                Arguments.of(
                        "squares that wrap around",
                        new Moments(BigInteger.TWO, ZERO, BigInteger.TWO.modInverse(P)),
                        3));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("impossibleTotals")
    void aPartyWithImpossibleTotalsIsNamedBeforeAnythingIsOpened(String what, Moments claimed, int most) {
        assertThat(against(claimed, most))
                .as(what)
                .hasSize(2)
                .containsOnly("Party 1 put in totals that no numbers within the limits have.");
    }

    @Test
    void totalsAtTheLimitsPass() {
        assertThat(against(Moments.of(numbers(-100, -100, -100)), 3)).containsOnly("result [5, -280, 30200]");
        assertThat(against(Moments.of(numbers(100, -100, 100, -100)), 4)).containsOnly("result [6, 20, 40200]");
    }

    /** With a value in its second response, a proof could absorb any error in a product. */
    @Test
    void aProofThatHidesAnErrorInAResponseFails() {
        ProductEquations circuit = new ProductEquations();
        ProductEquations.Form x = circuit.wire(BigInteger.TWO);
        circuit.requireProduct(x, x, x);
        List<Opening> input = Opening.blind(List.of(BigInteger.TWO), Seed.random());
        Seed context = Seed.random();
        CircuitProof proof = CircuitProof.prove(circuit, input, context);
        BigInteger e = CircuitProof.transcript(context, Pedersen.commit(input), proof.wires(), proof.nonces())
                .below(P);
        Opening absorbing = proof.responses().get(1).withValue(e.multiply(BigInteger.valueOf(2 - 2 * 2)));

        assertThat(new CircuitProof(
                                proof.wires(),
                                proof.nonces(),
                                List.of(proof.responses().get(0), absorbing))
                        .holds(circuit, Pedersen.commit(input), context))
                .isFalse();
    }
}
