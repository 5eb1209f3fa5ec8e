package org.parley.garbled;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CircuitBuilderTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 5", "8, 8", "32, 32", "67, 13", "130, 129"})
    void everyOperationEqualsThePlainAnswerInTheClearAndGarbled(int leftBits, int rightBits) {
        CircuitBuilder c = new CircuitBuilder();
        CircuitBuilder.Word x = c.input(leftBits);
        CircuitBuilder.Word y = c.input(rightBits);
        Circuit circuit = c.build(
                c.add(x, y),
                c.subtract(x, y),
                c.multiply(x, y),
                c.multiply(c.resize(x, leftBits + rightBits), y),
                c.divide(x, y),
                c.remainder(x, y),
                c.less(x, y),
                c.lessOrEqual(x, y),
                c.equal(x, y),
                c.minimum(x, y),
                c.maximum(x, y),
                c.xor(x, y),
                c.and(x, y),
                c.shiftLeft(x, 3),
                c.shiftRight(x, 3),
                c.add(x, c.constant(ONE, leftBits + 1)));
        BigInteger wrap = ONE.shiftLeft(Math.max(leftBits, rightBits));
        List<List<BigInteger>> pairs = Pair.samples(leftBits, rightBits);
        List<BigInteger> expected = new ArrayList<>();
        for (List<BigInteger> pair : pairs) {
            BigInteger a = pair.get(0);
            BigInteger b = pair.get(1);
            List<BigInteger> plain = List.of(
                    a.add(b).mod(wrap),
                    a.subtract(b).mod(wrap),
                    a.multiply(b).mod(wrap),
                    a.multiply(b),
                    b.signum() == 0 ? ONE.shiftLeft(leftBits).subtract(ONE) : a.divide(b),
                    a.mod(b.signum() == 0 ? ONE.shiftLeft(rightBits) : b),
                    bit(a.compareTo(b) < 0),
                    bit(a.compareTo(b) <= 0),
                    bit(a.equals(b)),
                    a.min(b),
                    a.max(b),
                    a.xor(b),
                    a.and(b),
                    a.shiftLeft(3),
                    a.shiftRight(3),
                    a.add(ONE));
            assertThat(circuit.evaluate(pair)).as("%s", pair).isEqualTo(plain);
            expected.addAll(plain);
        }

        assertThat(Pair.compute(circuit, pairs)).isEqualTo(expected);
    }

    @Test
    void addingAndComparingCostOneAndGateForEachBit() {
        CircuitBuilder c = new CircuitBuilder();
        CircuitBuilder.Word x = c.input(32);
        CircuitBuilder.Word y = c.input(32);

        assertThat(c.build(c.add(x, y)).andGates()).isEqualTo(31);
        assertThat(c.build(c.less(x, y)).andGates()).isEqualTo(31 + 32);
    }

    @Test
    void misuseIsRefused() {
        CircuitBuilder c = new CircuitBuilder();
        CircuitBuilder.Word x = c.input(2000);
        CircuitBuilder.Word y = c.input(2000);

        assertThatThrownBy(() -> c.add(x, new CircuitBuilder().input(1))).hasMessageContaining("another builder");
        assertThatThrownBy(() -> c.select(x, x, y)).hasMessageContaining("1 bit");
        assertThatThrownBy(() -> c.multiply(x, y)).hasMessageContaining("at most");
        assertThatThrownBy(() -> c.input(1)).hasMessageContaining("before the first gate");
    }

    private static BigInteger bit(boolean set) {
        return set ? ONE : ZERO;
    }
}
