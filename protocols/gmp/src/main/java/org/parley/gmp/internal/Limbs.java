package org.parley.gmp.internal;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.function.Function;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.spi.modular.Backend.Residue;

/**
 * A residue in GMP's own layout, multiplied by its low-level functions, which jna-gmp does not expose. The limbs live on
 * the Java heap and are copied for each product, so there is no native memory to free.
 */
final class Limbs implements Residue {
    private static final NativeLibrary LIBRARY = load();
    private static final ThreadLocal<Scratch> SCRATCH = ThreadLocal.withInitial(() -> new Scratch(0));

    /** Two factors, the modulus and the remainder take one length each; the product and the quotient two. */
    private static final int LENGTHS_OF_SCRATCH = 8;

    static {
        Native.register(Limbs.class, LIBRARY);
    }

    private final long[] limbs;
    private final long[] modulus;

    private Limbs(long[] limbs, long[] modulus) {
        this.limbs = limbs;
        this.modulus = modulus;
    }

    /** Addresses and limbs are passed as Java longs. */
    static boolean isUsable() {
        return Native.POINTER_SIZE == Long.BYTES
                && LIBRARY.getGlobalVariableAddress("__gmp_bits_per_limb").getInt(0) == Long.SIZE;
    }

    static Function<BigInteger, Residue> modulo(BigInteger modulus) {
        if (modulus.signum() <= 0) {
            throw new ArithmeticException("The modulus must be positive.");
        }
        int length = (modulus.bitLength() + Long.SIZE - 1) / Long.SIZE;
        long[] limbs = limbsOf(modulus, length);
        return value -> new Limbs(limbsOf(value, length), limbs);
    }

    @Override
    public Residue times(Residue other) {
        int length = modulus.length;
        Scratch scratch = SCRATCH.get();
        if (scratch.longs.capacity() < LENGTHS_OF_SCRATCH * length) {
            scratch = new Scratch(LENGTHS_OF_SCRATCH * length);
            SCRATCH.set(scratch);
        }
        long stride = (long) length * Long.BYTES;
        long left = scratch.address;
        long right = left + stride;
        long divisor = left + 2 * stride;
        long remainder = left + 3 * stride;
        long product = left + 4 * stride;
        long quotient = left + 6 * stride;
        long[] factor = ((Limbs) other).limbs;
        scratch.longs.put(0, limbs).put(length, factor, 0, length).put(2 * length, modulus);
        if (factor == limbs) {
            __gmpn_sqr(product, left, length);
        } else {
            __gmpn_mul_n(product, left, right, length);
        }
        __gmpn_tdiv_qr(quotient, remainder, 0, product, 2L * length, divisor, length);
        long[] result = new long[length];
        scratch.longs.get(3 * length, result);
        return new Limbs(result, modulus);
    }

    @Override
    public BigInteger value() {
        ByteBuffer bytes = ByteBuffer.allocate(limbs.length * Long.BYTES);
        for (int i = limbs.length - 1; i >= 0; i--) {
            bytes.putLong(limbs[i]);
        }
        return new BigInteger(1, bytes.array());
    }

    private static long[] limbsOf(BigInteger value, int length) {
        ByteBuffer bytes = ByteBuffer.wrap(BigIntegers.asUnsignedByteArray(length * Long.BYTES, value));
        long[] limbs = new long[length];
        for (int i = length - 1; i >= 0; i--) {
            limbs[i] = bytes.getLong();
        }
        return limbs;
    }

    private static NativeLibrary load() {
        try {
            return NativeLibrary.getInstance(Native.extractFromResourcePath("gmp", Limbs.class.getClassLoader())
                    .getAbsolutePath());
        } catch (IOException | UnsatisfiedLinkError notBundledForThisMachine) {
            return NativeLibrary.getInstance("gmp");
        }
    }

    private static native void __gmpn_mul_n(long product, long left, long right, long length);

    private static native void __gmpn_sqr(long product, long factor, long length);

    private static native void __gmpn_tdiv_qr(
            long quotient, long remainder, long zero, long dividend, long dividendLength, long divisor, long length);

    private static final class Scratch {
        final LongBuffer longs;
        final long address;

        Scratch(int length) {
            longs = ByteBuffer.allocateDirect((length + 1) * Long.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
            address = Pointer.nativeValue(Native.getDirectBufferPointer(longs));
        }
    }
}
