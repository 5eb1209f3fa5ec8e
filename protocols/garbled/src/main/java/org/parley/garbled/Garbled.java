package org.parley.garbled;

/**
 * A number that neither party knows, as the labels of its wires. Only the {@link Yao} that made it takes it. Parley
 * implements this, and may add methods.
 */
public interface Garbled {
    int bits();
}
