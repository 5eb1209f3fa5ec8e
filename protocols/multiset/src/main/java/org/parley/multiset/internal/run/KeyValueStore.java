package org.parley.multiset.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Seed;
import org.parley.multiset.internal.plan.LookupTable;

/**
 * The plaintext of a {@link LookupTable}: an oblivious key-value store with 0/1 rows, in the sense of Garimella, Pinkas, Rosulek,
 * Trieu and Yanai. It has enough columns to be solved by peeling alone, so it needs no division and works in any ring.
 */
final class KeyValueStore {
    private static final int SPARE_BYTES = 16;

    /** A key's cells, and what they add up to in the table of a set that holds it. */
    static final class Row {
        final int[] cells;
        final BigInteger value;

        Row(int[] cells, BigInteger value) {
            this.cells = cells;
            this.value = value;
        }
    }

    private final LookupTable.Shape shape;
    private final byte[] salt;
    private final BigInteger modulus;

    KeyValueStore(LookupTable.Shape shape, byte[] salt, BigInteger modulus) {
        this.shape = shape;
        this.salt = salt;
        this.modulus = modulus;
    }

    /** The key of a slot that is padding comes from its index and a {@code secret}, so that nobody else can test for it. */
    Row row(ElementCopy slot, byte[] secret, int index) {
        Hash key = new Hash("multiset-table")
                .add(salt)
                .add(slot.copy())
                .add(slot.element().getBytes(UTF_8));
        int valueBytes = modulus.bitLength() / Byte.SIZE + SPARE_BYTES;
        ByteBuffer stream =
                ByteBuffer.wrap(Seed.of(slot.isPadding() ? key.add(secret).add(index) : key)
                        .expand(valueBytes + Long.BYTES * shape.columns()));
        byte[] value = new byte[valueBytes];
        stream.get(value);
        int[] cells = new int[shape.columns()];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = column * shape.rows() + (int) ((stream.getLong() >>> 1) % shape.rows());
        }
        return new Row(cells, new BigInteger(1, value).mod(modulus));
    }

    /**
     * Cells in which every row adds up to its value. A row that is alone in some cell can be met last, by that cell, so it is
     * taken out; then the cells are set in the opposite order. The rest are random, so that nothing but its rows can be tested in a table.
     */
    List<BigInteger> solve(List<Row> rows, Seed randomness) {
        int[] users = new int[shape.cells()];
        int[] usersXor = new int[shape.cells()];
        for (int row = 0; row < rows.size(); row++) {
            for (int cell : rows.get(row).cells) {
                users[cell]++;
                usersXor[cell] ^= row;
            }
        }
        int[] lonely = new int[shape.cells()];
        int waiting = 0;
        for (int cell = 0; cell < users.length; cell++) {
            if (users[cell] == 1) {
                lonely[waiting++] = cell;
            }
        }
        int[] peeledRows = new int[rows.size()];
        int[] peeledCells = new int[rows.size()];
        int peeled = 0;
        while (waiting > 0) {
            int pivot = lonely[--waiting];
            if (users[pivot] == 1) {
                int row = usersXor[pivot];
                peeledRows[peeled] = row;
                peeledCells[peeled++] = pivot;
                for (int cell : rows.get(row).cells) {
                    usersXor[cell] ^= row;
                    if (--users[cell] == 1) {
                        lonely[waiting++] = cell;
                    }
                }
            }
        }
        if (peeled < rows.size()) {
            throw Bins.unluckySalt();
        }
        List<BigInteger> cells = randomness.below(modulus, shape.cells());
        while (peeled-- > 0) {
            Row row = rows.get(peeledRows[peeled]);
            BigInteger missing = row.value;
            for (int cell : row.cells) {
                missing = missing.subtract(cells.get(cell));
            }
            cells.set(
                    peeledCells[peeled],
                    cells.get(peeledCells[peeled]).add(missing).mod(modulus));
        }
        return cells;
    }
}
