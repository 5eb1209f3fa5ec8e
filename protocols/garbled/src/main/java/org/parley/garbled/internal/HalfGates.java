package org.parley.garbled.internal;

import java.util.Arrays;
import java.util.List;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.spi.Labels;

/** Garbling with free-XOR and half-gates (Zahur, Rosulek and Evans): two blocks for an AND, and nothing for an XOR. */
public final class HalfGates {
    private HalfGates() {}

    public static int tableBytes(Gates circuit) {
        return 2 * Labels.BYTES * circuit.andGates();
    }

    /**
     * Fills {@code tables}, and returns the outputs' labels for 0.
     *
     * @param key public, and used for this one circuit
     * @param delta one label, of colour 1
     */
    public static List<Labels> garble(Gates circuit, Seed key, Labels delta, List<Labels> inputs, byte[] tables) {
        long d0 = delta.halves[0];
        long d1 = delta.halves[1];
        long[] w = wires(circuit, inputs);
        // The evaluator's label for either constant is all zeros.
        w[2 * Gates.TRUE] = d0;
        w[2 * Gates.TRUE + 1] = d1;
        BlockHash hash = new BlockHash(key, 4);
        long[] h = new long[8];
        for (int gate = 0, out = 2 * circuit.firstGate, row = 0; gate < circuit.left.length; gate++, out += 2) {
            int a = 2 * circuit.left[gate];
            int b = 2 * circuit.right[gate];
            if (!circuit.isAnd[gate]) {
                w[out] = w[a] ^ w[b];
                w[out + 1] = w[a + 1] ^ w[b + 1];
                continue;
            }
            for (int half = 0; half < 2; half++) {
                long d = half == 0 ? d0 : d1;
                h[half] = w[a + half];
                h[2 + half] = w[b + half];
                h[4 + half] = w[a + half] ^ d;
                h[6 + half] = w[b + half] ^ d;
            }
            hash.hash(h, 2L * gate, 2L * gate + 1);
            long colourA = -(w[a] & 1);
            long colourB = -(w[b] & 1);
            for (int half = 0; half < 2; half++) {
                long garblers = h[half] ^ h[4 + half] ^ (colourB & (half == 0 ? d0 : d1));
                long evaluators = h[2 + half] ^ h[6 + half];
                BlockHash.set(tables, row + half, garblers);
                BlockHash.set(tables, row + 2 + half, evaluators ^ w[a + half]);
                w[out + half] = h[half] ^ (colourA & garblers) ^ h[2 + half] ^ (colourB & evaluators);
            }
            row += 4;
        }
        return outputs(circuit, w);
    }

    /** The outputs' labels for their values. */
    public static List<Labels> evaluate(Gates circuit, Seed key, List<Labels> inputs, byte[] tables) {
        long[] w = wires(circuit, inputs);
        BlockHash hash = new BlockHash(key, 2);
        long[] h = new long[4];
        for (int gate = 0, out = 2 * circuit.firstGate, row = 0; gate < circuit.left.length; gate++, out += 2) {
            int a = 2 * circuit.left[gate];
            int b = 2 * circuit.right[gate];
            if (!circuit.isAnd[gate]) {
                w[out] = w[a] ^ w[b];
                w[out + 1] = w[a + 1] ^ w[b + 1];
                continue;
            }
            for (int half = 0; half < 2; half++) {
                h[half] = w[a + half];
                h[2 + half] = w[b + half];
            }
            hash.hash(h, 2L * gate, 2L * gate + 1);
            long colourA = -(w[a] & 1);
            long colourB = -(w[b] & 1);
            for (int half = 0; half < 2; half++) {
                long garblers = BlockHash.get(tables, row + half);
                long evaluators = BlockHash.get(tables, row + 2 + half) ^ w[a + half];
                w[out + half] = h[half] ^ (colourA & garblers) ^ h[2 + half] ^ (colourB & evaluators);
            }
            row += 4;
        }
        return outputs(circuit, w);
    }

    private static long[] wires(Gates circuit, List<Labels> inputs) {
        long[] wires = new long[2 * circuit.wires()];
        int next = 2 * Gates.FIRST_INPUT;
        for (Labels input : inputs) {
            System.arraycopy(input.halves, 0, wires, next, input.halves.length);
            next += input.halves.length;
        }
        return wires;
    }

    private static List<Labels> outputs(Gates circuit, long[] wires) {
        return Lists.map(circuit.outputs, output -> {
            long[] halves = new long[2 * output.length];
            Arrays.setAll(halves, i -> wires[2 * output[i / 2] + i % 2]);
            return new Labels(halves);
        });
    }
}
