package org.parley.crypto.spi.threshold;

import java.math.BigInteger;
import java.util.List;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.EncryptionKey;
import org.parley.crypto.Plaintext;
import org.parley.crypto.spi.Group;

/** The public key of a scheme in which a decryption share is {@code lift(secret · base(ciphertext))}. */
public interface ThresholdKey<E> extends EncryptionKey {
    /** Where decryption shares and verification keys are. */
    Group<E> group();

    /** Where {@link #generator} and every {@link #base} are. It may be cheaper to compute in than {@link #group}. */
    Group<E> baseGroup();

    /** A public homomorphism from {@link #baseGroup} to {@link #group}, applied to each element. */
    List<E> lift(List<E> elements);

    /** G. A party's verification key is its secret times G, lifted. */
    E generator();

    /** G times each scalar, lifted. They have at most {@link #secretBits} + {@link ShareProofs#MASK_BITS} bits. */
    List<E> timesGenerator(List<BigInteger> scalars);

    /** A bound on the length of every party's secret. */
    int secretBits();

    /** Multiplying by this takes any element into a subgroup whose order has no small factor. */
    BigInteger cofactor();

    /** The part of a ciphertext that a secret is applied to. */
    E base(Ciphertext ciphertext);

    /** The weight of a share whose Lagrange coefficient is the given fraction. */
    BigInteger weight(BigInteger numerator, BigInteger denominator);

    /** The plaintexts, given for each ciphertext the weighted sum of its decryption shares. */
    List<Plaintext> open(List<Ciphertext> ciphertexts, List<E> interpolated);

    /** The bytes from which the scheme reads this key back. */
    byte[] encoded();
}
