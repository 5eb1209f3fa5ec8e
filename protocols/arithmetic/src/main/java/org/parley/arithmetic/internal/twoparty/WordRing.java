package org.parley.arithmetic.internal.twoparty;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.parley.api.Codec;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.crypto.spi.Seed;

/** The numbers modulo 2^32 or 2^64, held in longs. Bits above the width mean nothing, and are never sent. */
record WordRing(int bits) {
    BigInteger modulus() {
        return ONE.shiftLeft(bits);
    }

    long signed(long word) {
        return word << (Long.SIZE - bits) >> (Long.SIZE - bits);
    }

    BigInteger unsigned(long word) {
        return BigInteger.valueOf(word).mod(modulus());
    }

    long[] random(Seed seed, int count) {
        return codec(count).decode(seed.expand(count * (bits / Byte.SIZE)));
    }

    Codec<long[]> codec(int count) {
        int length = Math.multiplyExact(count, bits / Byte.SIZE);
        return Codec.bytes(length)
                .map(
                        bytes -> {
                            ByteBuffer in = ByteBuffer.wrap(bytes);
                            long[] words = new long[count];
                            for (int i = 0; i < count; i++) {
                                words[i] = bits == Long.SIZE ? in.getLong() : in.getInt();
                            }
                            return words;
                        },
                        words -> {
                            ByteBuffer out = ByteBuffer.allocate(length);
                            for (long word : words) {
                                if (bits == Long.SIZE) {
                                    out.putLong(word);
                                } else {
                                    out.putInt((int) word);
                                }
                            }
                            return out.array();
                        });
    }

    static long[] words(List<BigInteger> numbers) {
        return numbers.stream().mapToLong(BigInteger::longValue).toArray();
    }

    static long[] add(long[] left, long[] right) {
        return addTimes(left, 1, right);
    }

    static long[] subtract(long[] left, long[] right) {
        return addTimes(left, -1, right);
    }

    static long[] concat(long[] left, long[] right) {
        long[] both = Arrays.copyOf(left, left.length + right.length);
        System.arraycopy(right, 0, both, left.length, right.length);
        return both;
    }

    private static long[] addTimes(long[] left, long factor, long[] right) {
        ArgumentChecks.sameSize(left.length, right.length);
        long[] sums = new long[left.length];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = left[i] + factor * right[i];
        }
        return sums;
    }
}
