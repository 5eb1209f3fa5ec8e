package org.parley.crypto.spi.threshold;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;

/**
 * A Merkle tree over all parties' verification keys. A key share holds only the root and its owner's path, and a
 * decryption share brings its sender's key and path along, so that sizes grow with log n rather than n.
 */
public final class Roster {
    private final List<List<byte[]>> levels = new ArrayList<>();

    Roster(List<byte[]> keys) {
        int width = 1 << depth(keys.size());
        List<byte[]> level = Lists.tabulate(width, i -> leaf(i < keys.size() ? keys.get(i) : new byte[0]));
        levels.add(level);
        while (level.size() > 1) {
            List<byte[]> below = level;
            level = Lists.tabulate(below.size() / 2, i -> node(below.get(2 * i), below.get(2 * i + 1)));
            levels.add(level);
        }
    }

    public static int pathBytes(int parties) {
        return depth(parties) * Hash.BYTES;
    }

    /** The root of the tree in which {@code key} stands at this party's place with this path. */
    public static byte[] rootOf(int party, byte[] key, byte[] path) {
        byte[] hash = leaf(key);
        for (int level = 0; level * Hash.BYTES < path.length; level++) {
            byte[] sibling = Arrays.copyOfRange(path, level * Hash.BYTES, (level + 1) * Hash.BYTES);
            hash = ((party - 1) >> level) % 2 == 0 ? node(hash, sibling) : node(sibling, hash);
        }
        return hash;
    }

    byte[] path(int party) {
        ByteBuffer path = ByteBuffer.allocate((levels.size() - 1) * Hash.BYTES);
        for (int level = 0; level < levels.size() - 1; level++) {
            path.put(levels.get(level).get(((party - 1) >> level) ^ 1));
        }
        return path.array();
    }

    private static int depth(int parties) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(parties - 1);
    }

    private static byte[] leaf(byte[] key) {
        return new Hash("roster-leaf").add(key).finish();
    }

    private static byte[] node(byte[] left, byte[] right) {
        return new Hash("roster-node").add(left).add(right).finish();
    }
}
