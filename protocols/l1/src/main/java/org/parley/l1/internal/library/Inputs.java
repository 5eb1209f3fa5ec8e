package org.parley.l1.internal.library;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Input;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;
import org.parley.l1.spi.WholeNumbers;

/** Loads the files that a player was given. */
public final class Inputs implements Library {
    public static BigInteger loadInt(Context me, String file) {
        return WholeNumbers.single(input(me, file), false);
    }

    public static int loadInt32(Context me, String file) {
        return WholeNumbers.single(input(me, file), true).intValue();
    }

    public static BigInteger[] loadIntArray(Context me, String file) {
        return WholeNumbers.column(input(me, file), false).toArray(BigInteger[]::new);
    }

    public static int[] loadInt32Array(Context me, String file) {
        return narrow(WholeNumbers.column(input(me, file), true));
    }

    public static BigInteger[][] loadIntMatrix(Context me, String file) {
        return WholeNumbers.table(input(me, file), false).stream()
                .map(row -> row.toArray(BigInteger[]::new))
                .toArray(BigInteger[][]::new);
    }

    public static int[][] loadInt32Matrix(Context me, String file) {
        return WholeNumbers.table(input(me, file), true).stream()
                .map(Inputs::narrow)
                .toArray(int[][]::new);
    }

    public static String[] loadStringArray(Context me, String file) {
        return input(me, file).lines().toArray(String[]::new);
    }

    private static Input input(Context me, String file) {
        return Input.parse(file, me.file(file));
    }

    private static int[] narrow(List<BigInteger> numbers) {
        return numbers.stream().mapToInt(BigInteger::intValue).toArray();
    }
}
