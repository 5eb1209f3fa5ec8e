package org.parley.garbled;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Lists;
import org.parley.garbled.internal.Bits;
import org.parley.garbled.internal.Gates;
import org.parley.garbled.internal.Netlist;

/**
 * Builds a circuit from operations on unsigned numbers. Declare all inputs first.
 *
 * <p>The narrower of two operands is filled with zeros, and a result wraps around at the width of the wider. To keep a
 * carry or a whole product, {@link #resize} an operand first: the zeros cost no gates.
 */
public final class CircuitBuilder {
    /** A number on some wires of one builder's circuit. */
    public static final class Word {
        private final CircuitBuilder builder;
        private final int[] wires;

        private Word(CircuitBuilder builder, int[] wires) {
            this.builder = builder;
            this.wires = wires;
        }

        public int bits() {
            return wires.length;
        }
    }

    private final Netlist net = new Netlist();

    /** The circuit's next input. */
    public Word input(int bits) {
        return new Word(this, net.input(bits));
    }

    public Word constant(BigInteger value, int bits) {
        Bits.requireFit(value, bits);
        return word(bits, i -> value.testBit(i) ? Gates.TRUE : Gates.FALSE);
    }

    /** The low {@code bits} bits, filled with zeros if there are fewer. */
    public Word resize(Word a, int bits) {
        return word(bits, i -> bit(a, i));
    }

    /** a · 2^places, in a word that is wider by as much. */
    public Word shiftLeft(Word a, int places) {
        return word(a.bits() + nonNegative(places), i -> bit(a, i - places));
    }

    /** ⌊a / 2^places⌋, in a word that is narrower by as much, down to one bit. */
    public Word shiftRight(Word a, int places) {
        return word(Math.max(1, a.bits() - nonNegative(places)), i -> bit(a, i + places));
    }

    public Word xor(Word a, Word b) {
        return word(wider(a, b), i -> net.xor(bit(a, i), bit(b, i)));
    }

    public Word and(Word a, Word b) {
        return word(wider(a, b), i -> net.and(bit(a, i), bit(b, i)));
    }

    public Word not(Word a) {
        return word(a.bits(), i -> net.not(bit(a, i)));
    }

    /** One AND gate for each bit but the last. */
    public Word add(Word a, Word b) {
        return ripple(a, b, wider(a, b), false);
    }

    public Word subtract(Word a, Word b) {
        return ripple(a, b, wider(a, b), true);
    }

    /** The school method. */
    public Word multiply(Word a, Word b) {
        int bits = wider(a, b);
        Word product = constant(ZERO, bits);
        for (int row = 0; row < b.bits(); row++) {
            int places = row;
            product = add(product, word(bits, i -> net.and(bit(a, i - places), bit(b, places))));
        }
        return product;
    }

    /** ⌊a / b⌋ by long division, as wide as a. All its bits are set if b is 0. */
    public Word divide(Word a, Word b) {
        return longDivision(a, b).get(0);
    }

    /** a mod b, as wide as b. If b is 0, the bits of a that fit. */
    public Word remainder(Word a, Word b) {
        return longDivision(a, b).get(1);
    }

    /** One bit: whether a &lt; b. */
    public Word less(Word a, Word b) {
        int bits = wider(a, b);
        return shiftRight(ripple(a, b, bits + 1, true), bits);
    }

    /** One bit: whether a ≤ b. */
    public Word lessOrEqual(Word a, Word b) {
        return not(less(b, a));
    }

    /** One bit: whether a = b. */
    public Word equal(Word a, Word b) {
        int all = Arrays.stream(not(xor(a, b)).wires).reduce(Gates.TRUE, net::and);
        return word(1, i -> all);
    }

    /** {@code yes} if the one bit of {@code condition} is set, and otherwise {@code no}. */
    public Word select(Word condition, Word yes, Word no) {
        if (condition.bits() != 1) {
            throw new IllegalArgumentException("A condition has 1 bit, not " + condition.bits() + ".");
        }
        return xor(no, and(xor(yes, no), word(wider(yes, no), i -> bit(condition, 0))));
    }

    public Word minimum(Word a, Word b) {
        return select(less(a, b), a, b);
    }

    public Word maximum(Word a, Word b) {
        return select(less(a, b), b, a);
    }

    /** The circuit so far, with these outputs. */
    public Circuit build(Word... outputs) {
        return net.finish(Lists.map(List.of(outputs), output -> resize(output, output.bits()).wires));
    }

    /** The carry is the majority of a, b and the carry before; the borrow is the same with a negated. */
    private Word ripple(Word a, Word b, int bits, boolean subtracting) {
        int[] result = new int[bits];
        int carry = Gates.FALSE;
        for (int i = 0; i < bits; i++) {
            int x = bit(a, i);
            int y = net.xor(bit(b, i), carry);
            result[i] = net.xor(x, y);
            if (i + 1 < bits) {
                carry = net.xor(carry, net.and(net.xor(subtracting ? net.not(x) : x, carry), y));
            }
        }
        return new Word(this, result);
    }

    private List<Word> longDivision(Word a, Word b) {
        int[] quotient = new int[a.bits()];
        Word rest = constant(ZERO, b.bits());
        for (int place = a.bits() - 1; place >= 0; place--) {
            Word before = rest;
            int next = bit(a, place);
            Word brought = word(b.bits() + 1, i -> i == 0 ? next : bit(before, i - 1));
            Word difference = ripple(brought, b, b.bits() + 2, true);
            Word tooSmall = shiftRight(difference, b.bits() + 1);
            quotient[place] = net.not(bit(tooSmall, 0));
            rest = select(tooSmall, resize(brought, b.bits()), resize(difference, b.bits()));
        }
        return List.of(new Word(this, quotient), rest);
    }

    private int bit(Word word, int index) {
        if (word.builder != this) {
            throw new IllegalArgumentException("This word belongs to another builder.");
        }
        return 0 <= index && index < word.bits() ? word.wires[index] : Gates.FALSE;
    }

    private Word word(int bits, IntUnaryOperator wire) {
        if (bits < 1) {
            throw new IllegalArgumentException("A word has at least 1 bit.");
        }
        return new Word(this, IntStream.range(0, bits).map(wire).toArray());
    }

    private static int wider(Word a, Word b) {
        return Math.max(a.bits(), b.bits());
    }

    private static int nonNegative(int places) {
        if (places < 0) {
            throw new IllegalArgumentException("A shift cannot be negative.");
        }
        return places;
    }
}
