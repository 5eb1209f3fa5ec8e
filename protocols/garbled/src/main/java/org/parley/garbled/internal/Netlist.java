package org.parley.garbled.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A circuit in the making, wire by wire. A gate whose result is known without it is never made. */
public final class Netlist {
    /** Their labels take 64 MB. */
    public static final int MAX_WIRES = 4_000_000;

    /** Their tables fit in one message. */
    static final int MAX_AND_GATES = 1_000_000;

    private final List<Integer> inputBits = new ArrayList<>();
    private int[] left = new int[64];
    private int[] right = new int[64];
    private boolean[] isAnd = new boolean[64];
    private int wires = Gates.FIRST_INPUT;
    private int gates;
    private int andGates;

    public int[] input(int bits) {
        if (gates > 0) {
            throw new IllegalStateException("All inputs come before the first gate.");
        }
        if (bits < 1 || bits > MAX_WIRES - wires) {
            throw new IllegalArgumentException(
                    "An input needs at least 1 bit, and all together at most " + MAX_WIRES + ".");
        }
        inputBits.add(bits);
        wires += bits;
        return IntStream.range(wires - bits, wires).toArray();
    }

    public int xor(int a, int b) {
        if (a == b) {
            return Gates.FALSE;
        }
        return Math.min(a, b) == Gates.FALSE ? Math.max(a, b) : gate(a, b, false);
    }

    public int and(int a, int b) {
        if (a == b || Math.min(a, b) == Gates.FALSE) {
            return Math.min(a, b);
        }
        return Math.min(a, b) == Gates.TRUE ? Math.max(a, b) : gate(a, b, true);
    }

    public int not(int a) {
        return xor(a, Gates.TRUE);
    }

    public Gates finish(List<int[]> outputs) {
        return new Gates(
                inputBits,
                Arrays.copyOf(left, gates),
                Arrays.copyOf(right, gates),
                Arrays.copyOf(isAnd, gates),
                outputs);
    }

    private int gate(int a, int b, boolean and) {
        andGates += and ? 1 : 0;
        if (wires >= MAX_WIRES || andGates > MAX_AND_GATES) {
            throw new IllegalArgumentException(
                    "A circuit has at most " + MAX_WIRES + " wires and " + MAX_AND_GATES + " AND gates.");
        }
        if (gates == left.length) {
            left = Arrays.copyOf(left, 2 * gates);
            right = Arrays.copyOf(right, 2 * gates);
            isAnd = Arrays.copyOf(isAnd, 2 * gates);
        }
        left[gates] = a;
        right[gates] = b;
        isAnd[gates++] = and;
        return wires++;
    }
}
