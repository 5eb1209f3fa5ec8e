package org.parley.garbled;

import java.math.BigInteger;
import java.util.List;
import org.parley.garbled.spi.Bristol;

/**
 * An immutable Boolean circuit whose inputs and outputs are unsigned numbers. Wire i of a number is its bit i.
 *
 * <p>Get one from {@link CircuitBuilder} or {@link #fromBristol}; do not implement it.
 */
public interface Circuit {
    /**
     * Reads a circuit in Bristol Fashion.
     *
     * @param source what error messages call the file
     * @throws org.parley.api.BadInputException naming the line and what is wrong with it
     */
    static Circuit fromBristol(String source, String text) {
        return Bristol.read(source, text);
    }

    /** The width of each input. */
    List<Integer> inputBits();

    /** The width of each output. */
    List<Integer> outputBits();

    /** The gates that cost anything: 32 bytes each. */
    int andGates();

    /** Computes the outputs in the clear. */
    List<BigInteger> evaluate(List<BigInteger> inputs);
}
