package org.parley.l1;

import java.math.BigInteger;

/** L1's {@code pubk}: an immutable key of a scheme in which multiplying ciphertexts adds their plaintexts. */
public interface PublicKey {
    /** The name by which a {@link Library} knows the scheme. */
    String scheme();

    BigInteger plaintextModulus();

    BigInteger ciphertextModulus();

    /** A ciphertext without randomness, which hides nothing. */
    BigInteger embed(BigInteger plaintext);

    /** A uniformly random ciphertext, all of whose randomness follows from a secret 256-bit {@code seed}. */
    BigInteger encrypt(BigInteger plaintext, BigInteger seed);

    byte[] encoded();
}
