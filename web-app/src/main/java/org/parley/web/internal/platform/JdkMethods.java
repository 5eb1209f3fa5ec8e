package org.parley.web.internal.platform;

import java.time.ZoneId;
import java.util.SortedMap;
import java.util.TreeMap;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Int8Array;

/** Methods of the JDK that TeaVM's class library lacks or gets wrong. */
public final class JdkMethods {
    private static final long LOW_HALF = 0xffffffffL;
    private static final int RANDOM_BYTES = 65_536;

    private JdkMethods() {}

    /** TeaVM lowers each letter by itself, which is wrong for İ and a final Σ, and addresses are hashed in lower case. */
    public static String toLowerCase(String text) {
        return Unicode.lowerCase(text);
    }

    /** In pieces, since a browser gives no more at once. */
    public static void nextBytes(byte[] target) {
        for (int from = 0; from < target.length; from += RANDOM_BYTES) {
            int length = Math.min(RANDOM_BYTES, target.length - from);
            System.arraycopy(random(length).copyToJavaArray(), 0, target, from, length);
        }
    }

    @JSBody(params = "length", script = "return crypto.getRandomValues(new Int8Array(length));")
    private static native Int8Array random(int length);

    public static ZoneId systemDefault() {
        return ZoneId.of(WorkerHost.get().zone());
    }

    /** From the four products of the halves, since WebAssembly has no wide multiplication. */
    public static long multiplyHigh(long a, long b) {
        long aLow = a & LOW_HALF;
        long bLow = b & LOW_HALF;
        long aHigh = a >> 32;
        long bHigh = b >> 32;
        long first = aHigh * bLow + ((aLow * bLow) >>> 32);
        long second = aLow * bHigh + (first & LOW_HALF);
        return aHigh * bHigh + (first >> 32) + (second >> 32);
    }

    /** A copy, which serves its one caller: Commons IO's table of charsets. */
    public static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, V> map) {
        return new TreeMap<>(map);
    }
}
