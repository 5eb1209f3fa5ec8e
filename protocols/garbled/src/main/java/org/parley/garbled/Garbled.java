package org.parley.garbled;

/** A number that neither party knows, as the labels of its wires. It is of use only in the {@link Yao} that made it. */
public interface Garbled {
    int bits();
}
