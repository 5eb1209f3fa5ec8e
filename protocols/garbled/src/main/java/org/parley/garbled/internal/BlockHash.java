package org.parley.garbled.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.spi.Labels;

/**
 * H(x, i) = π(π(x) ⊕ i) ⊕ π(x), where π is AES under a public key. Guo, Katz, Wang and Yu show it to be tweakable
 * circular correlation robust, which is what free-XOR asks for. Not thread-safe.
 */
final class BlockHash {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Cipher aes;
    private final byte[] in;
    private final byte[] once;
    private final byte[] twice;

    /** Hashes {@code count} blocks at a time, since a call into the cipher costs more than a block does. */
    @SuppressWarnings("InsecureCryptoUsage") // ECB is how to ask for the bare permutation.
    BlockHash(Seed key, int count) {
        try {
            aes = Cipher.getInstance("AES/ECB/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key.bytes(), 0, Labels.BYTES, "AES"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java lacks AES.", e);
        }
        in = new byte[count * Labels.BYTES];
        once = new byte[in.length];
        twice = new byte[in.length];
    }

    static long get(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index * Long.BYTES);
    }

    static void set(byte[] bytes, int index, long value) {
        LONGS.set(bytes, index * Long.BYTES, value);
    }

    /** Replaces each block x by H(x, i), where i is {@code evenTweak} for blocks 0, 2, … and {@code oddTweak} else. */
    void hash(long[] blocks, long evenTweak, long oddTweak) {
        for (int i = 0; i < blocks.length; i++) {
            set(in, i, blocks[i]);
        }
        permute(once);
        for (int i = 0; i < blocks.length; i += 2) {
            set(in, i, get(once, i) ^ ((i & 2) == 0 ? evenTweak : oddTweak));
            set(in, i + 1, get(once, i + 1));
        }
        permute(twice);
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = get(once, i) ^ get(twice, i);
        }
    }

    private void permute(byte[] out) {
        try {
            aes.update(in, 0, in.length, out, 0);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
