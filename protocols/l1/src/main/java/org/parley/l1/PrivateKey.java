package org.parley.l1;

import java.math.BigInteger;

/** L1's {@code prvk}. It is immutable. */
public interface PrivateKey {
    PublicKey publicKey();

    BigInteger decrypt(BigInteger ciphertext);

    /** Encrypts as the key's owner, who may know a faster way. */
    default BigInteger encrypt(BigInteger plaintext, BigInteger seed) {
        return publicKey().encrypt(plaintext, seed);
    }

    byte[] encoded();
}
