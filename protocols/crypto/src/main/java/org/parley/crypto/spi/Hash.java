package org.parley.crypto.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.util.Pack;

/** SHA-256 of a labelled list of byte strings. Each is prefixed by its length, so no two lists hash alike. */
public final class Hash {
    public static final int BYTES = 32;

    private final SHA256Digest digest = new SHA256Digest();

    public Hash(String purpose) {
        add(("parley/" + purpose).getBytes(UTF_8));
    }

    public Hash add(int number) {
        digest.update(Pack.intToBigEndian(number), 0, Integer.BYTES);
        return this;
    }

    public Hash add(byte[] bytes) {
        add(bytes.length);
        digest.update(bytes, 0, bytes.length);
        return this;
    }

    public byte[] finish() {
        byte[] hash = new byte[BYTES];
        digest.doFinal(hash, 0);
        return hash;
    }
}
