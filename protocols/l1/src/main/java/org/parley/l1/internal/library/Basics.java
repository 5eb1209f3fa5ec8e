package org.parley.l1.internal.library;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;
import org.parley.l1.internal.runtime.Values;

/** Players, output, lengths and conversions. */
public final class Basics implements Library {
    public static int id(Context me) {
        return me.id();
    }

    public static int players(Context me) {
        return me.players();
    }

    public static void output(Context me, Object value) {
        me.output(Values.text(value));
    }

    /** Ends the run unless the condition holds. All players see the complaint. */
    public static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }

    public static int length(Object value) {
        if (value instanceof String text) {
            return text.codePointCount(0, text.length());
        }
        require(value.getClass().isArray(), "only an array or a string has a length");
        return Array.getLength(value);
    }

    public static int[] sorted(int[] values) {
        return IntStream.of(values).sorted().toArray();
    }

    public static BigInteger[] sorted(BigInteger[] values) {
        return Stream.of(values).sorted().toArray(BigInteger[]::new);
    }

    /** The low 32 bits, as a cast in Java would keep. */
    public static int intToInt32(BigInteger value) {
        return value.intValue();
    }

    public static int boolToInt32(boolean value) {
        return value ? 1 : 0;
    }

    public static BigInteger stringToInt(String text) {
        require(text.matches("[-+]?[0-9]+"), "the string is not a whole number");
        return new BigInteger(text);
    }
}
