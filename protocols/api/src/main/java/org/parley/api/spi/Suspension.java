package org.parley.api.spi;

/** Unwinds a protocol that is to be resumed later, or never. An error, so that protocol code does not catch it. */
public final class Suspension extends Error {
    public Suspension() {
        super(null, null, false, false);
    }
}
