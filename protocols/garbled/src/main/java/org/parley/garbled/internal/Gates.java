package org.parley.garbled.internal;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Lists;
import org.parley.garbled.Circuit;

/**
 * A circuit of XOR and AND gates. Wires 0 and 1 are the constants, the inputs follow, and then each gate has the next
 * wire. NOT is an XOR with wire 1.
 */
public final class Gates implements Circuit {
    public static final int FALSE = 0;
    public static final int TRUE = 1;
    static final int FIRST_INPUT = 2;

    final int firstGate;
    final int[] left;
    final int[] right;
    final boolean[] isAnd;
    final List<int[]> outputs;
    private final List<Integer> inputBits;
    private final int andGates;

    Gates(List<Integer> inputBits, int[] left, int[] right, boolean[] isAnd, List<int[]> outputs) {
        this.inputBits = List.copyOf(inputBits);
        this.firstGate = FIRST_INPUT + inputBits.stream().mapToInt(bits -> bits).sum();
        this.left = left;
        this.right = right;
        this.isAnd = isAnd;
        this.outputs = outputs;
        this.andGates = (int)
                IntStream.range(0, isAnd.length).filter(gate -> isAnd[gate]).count();
    }

    int wires() {
        return firstGate + left.length;
    }

    @Override
    public List<Integer> inputBits() {
        return inputBits;
    }

    @Override
    public List<Integer> outputBits() {
        return Lists.map(outputs, wires -> wires.length);
    }

    @Override
    public int andGates() {
        return andGates;
    }

    @Override
    public List<BigInteger> evaluate(List<BigInteger> inputs) {
        if (inputs.size() != inputBits.size()) {
            throw new IllegalArgumentException(
                    "The circuit takes " + inputBits.size() + " inputs, not " + inputs.size() + ".");
        }
        boolean[] values = new boolean[wires()];
        values[TRUE] = true;
        int wire = FIRST_INPUT;
        for (int i = 0; i < inputs.size(); i++) {
            Bits.requireFit(inputs.get(i), inputBits.get(i));
            for (int bit = 0; bit < inputBits.get(i); bit++) {
                values[wire++] = inputs.get(i).testBit(bit);
            }
        }
        for (int gate = 0; gate < left.length; gate++) {
            boolean a = values[left[gate]];
            boolean b = values[right[gate]];
            values[wire++] = isAnd[gate] ? a && b : a ^ b;
        }
        return Lists.map(outputs, wires -> new BigInteger(1, Bits.pack(wires.length, bit -> values[wires[bit]])));
    }
}
