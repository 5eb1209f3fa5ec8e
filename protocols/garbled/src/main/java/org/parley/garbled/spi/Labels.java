package org.parley.garbled.spi;

import java.nio.ByteBuffer;
import org.parley.garbled.internal.Bits;

/**
 * A 128-bit label for each wire, as two longs. The garbler holds the label for 0, and the evaluator the one for the
 * wire's value: the same, or that plus Δ. A label's lowest bit is its colour.
 */
public final class Labels {
    public static final int BYTES = 16;

    public final long[] halves;

    public Labels(long[] halves) {
        this.halves = halves;
    }

    public static Labels of(byte[] bytes) {
        long[] halves = new long[bytes.length / Long.BYTES];
        ByteBuffer.wrap(bytes).asLongBuffer().get(halves);
        return new Labels(halves);
    }

    public byte[] bytes() {
        ByteBuffer bytes = ByteBuffer.allocate(halves.length * Long.BYTES);
        bytes.asLongBuffer().put(halves);
        return bytes.array();
    }

    public int bits() {
        return halves.length / 2;
    }

    /** The two parties' colours are XOR shares of the value. */
    byte[] colours() {
        return Bits.pack(bits(), wire -> (halves[2 * wire] & 1) != 0);
    }

    @Override
    public String toString() {
        return "Garbled[" + bits() + " bits]";
    }
}
