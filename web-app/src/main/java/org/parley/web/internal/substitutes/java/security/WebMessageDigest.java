package org.parley.web.internal.substitutes.java.security;

import java.security.NoSuchAlgorithmException;
import org.bouncycastle.crypto.digests.SHA256Digest;

/** Bouncy Castle's SHA-256. */
public final class WebMessageDigest {
    private final SHA256Digest sha256 = new SHA256Digest();

    public static WebMessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (!algorithm.equals("SHA-256")) {
            throw new NoSuchAlgorithmException(algorithm);
        }
        return new WebMessageDigest();
    }

    public static boolean isEqual(byte[] one, byte[] other) {
        return org.bouncycastle.util.Arrays.constantTimeAreEqual(one, other);
    }

    public void update(byte[] data) {
        sha256.update(data, 0, data.length);
    }

    public byte[] digest(byte[] data) {
        update(data);
        return digest();
    }

    public byte[] digest() {
        byte[] digest = new byte[sha256.getDigestSize()];
        sha256.doFinal(digest, 0);
        return digest;
    }
}
