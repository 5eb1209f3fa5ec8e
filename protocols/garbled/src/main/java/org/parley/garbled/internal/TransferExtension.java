package org.parley.garbled.internal;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Codec;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.spi.Labels;
import org.parley.garbled.spi.PeerLink;

/**
 * Any number of correlated transfers from the 128 base transfers (Ishai, Kilian, Nissim and Petrank).
 *
 * <p>The evaluator stretches both keys of each base transfer into a column, and sends their XOR with its bits x. The
 * garbler chose its keys by the bits of Δ. So row i of its matrix is the evaluator's plus xᵢ·Δ, and these rows serve as
 * the labels of the input wires.
 */
public final class TransferExtension {
    private static final int COLUMNS = BaseTransfers.COUNT;

    private TransferExtension() {}

    /** The evaluator's side: the labels for the bits of {@code value}. */
    public static Labels receive(PeerLink link, String step, Seed key, List<Labels> keys, int bits, BigInteger value) {
        long[][] columns = stretch(key, keys.get(0), bits);
        long[][] masks = stretch(key, keys.get(1), bits);
        int words = columns[0].length;
        byte[] message = new byte[COLUMNS * words * Long.BYTES];
        for (int word = 0; word < words; word++) {
            long choices = 0;
            for (int bit = 0; bit < Long.SIZE; bit++) {
                choices |= (value.testBit(word * Long.SIZE + bit) ? 1L : 0L) << bit;
            }
            for (int j = 0; j < COLUMNS; j++) {
                BlockHash.set(message, j * words + word, columns[j][word] ^ masks[j][word] ^ choices);
            }
        }
        link.send(step, message);
        return rows(columns, bits);
    }

    /** The garbler's side: the labels for 0. */
    public static Labels send(PeerLink link, String step, Seed key, Labels keys, int bits, Labels delta) {
        long[][] columns = stretch(key, keys, bits);
        int words = columns[0].length;
        byte[] message = link.receive(step, Codec.bytes(COLUMNS * words * Long.BYTES));
        for (int j = 0; j < COLUMNS; j++) {
            for (int word = 0; word < words; word++) {
                columns[j][word] ^= -BaseTransfers.bit(delta, j) & BlockHash.get(message, j * words + word);
            }
        }
        return rows(columns, bits);
    }

    /** The hash of a secret block under a counter is a pseudorandom stream. */
    private static long[][] stretch(Seed key, Labels seeds, int bits) {
        int words = (bits + Long.SIZE - 1) / Long.SIZE;
        long[][] columns = new long[COLUMNS][words];
        BlockHash hash = new BlockHash(key, COLUMNS);
        for (int word = 0; word < words; word += 2) {
            long[] blocks = seeds.halves.clone();
            hash.hash(blocks, word, word);
            for (int j = 0; j < COLUMNS; j++) {
                System.arraycopy(blocks, 2 * j, columns[j], word, Math.min(2, words - word));
            }
        }
        return columns;
    }

    private static Labels rows(long[][] columns, int bits) {
        long[] rows = new long[2 * bits];
        for (int j = 0; j < COLUMNS; j++) {
            for (int i = 0; i < bits; i++) {
                rows[2 * i + j / Long.SIZE] |= ((columns[j][i / Long.SIZE] >>> (i % Long.SIZE)) & 1) << (j % Long.SIZE);
            }
        }
        return new Labels(rows);
    }
}
