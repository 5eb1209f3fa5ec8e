package org.parley.crypto;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;

/** One summand, {@code weight · value}, of a linear combination. The weight may be any integer. */
public record Term<T>(BigInteger weight, T value) {
    /** The value itself, with weight 1. */
    public static <T> Term<T> of(T value) {
        return new Term<>(ONE, value);
    }

    @Override
    public String toString() {
        return "Term[redacted]";
    }
}
