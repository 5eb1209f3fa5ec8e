package org.parley.l1.internal.runtime;

import static java.math.BigInteger.ZERO;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The base of every generated class, with what the language's own constructs need. */
public abstract class Program implements Runnable {
    private static final int MAX_ELEMENTS = 10_000_000;

    protected final Context me;

    protected Program(Context me) {
        this.me = me;
    }

    /** Starts a parallel block. */
    protected final void parallel(int site, Runnable block) {
        me.scheduler.spawn(site, block);
    }

    /** Waits for the parallel blocks that were started from here. */
    protected final void barrier() {
        me.scheduler.barrier();
    }

    /** A loop's condition. Passing it through here lets a run that is stopped leave the loop. */
    protected final boolean repeat(boolean condition) {
        me.scheduler.tick();
        return condition;
    }

    /** Starts a function that calls others, since calls too can go on for ever. A run that is stopped leaves here. */
    protected final void leaveIfStopped() {
        me.scheduler.leaveIfAbandoned();
    }

    protected final <T> T read(Class<T> type, String name) {
        return me.read(type, name);
    }

    protected final <T> T read(Class<T> type, String name, int timeoutMillis) {
        if (!me.waitFor(name, timeoutMillis)) {
            throw new IllegalArgumentException("no message came within the time-out");
        }
        return me.read(type, name);
    }

    protected static BigInteger big(int value) {
        return BigInteger.valueOf(value);
    }

    protected static String text(Object value) {
        return Values.text(value);
    }

    /** A new array, filled with its elements' default value. */
    protected static <T> T array(Class<T> type, int... sizes) {
        if (IntStream.of(sizes).anyMatch(size -> size < 0)
                || IntStream.of(sizes).asLongStream().reduce(1, (a, b) -> a * Math.max(1, b)) > MAX_ELEMENTS) {
            throw new IllegalArgumentException("an array has 0 to " + MAX_ELEMENTS + " elements");
        }
        Object array = Array.newInstance(type.getComponentType(), sizes[0]);
        if (sizes.length > 1) {
            Arrays.setAll((Object[]) array, row -> array(type.getComponentType(), sizes[1]));
        } else if (array instanceof BigInteger[] numbers) {
            Arrays.fill(numbers, ZERO);
        } else if (array instanceof String[] strings) {
            Arrays.fill(strings, "");
        }
        return type.cast(array);
    }
}
