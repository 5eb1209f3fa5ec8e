package org.parley.crypto;

import java.util.List;

/**
 * Makes a key without a dealer. Each party draws a secret and posts a contribution; it then takes all parties' shares to
 * decrypt, and no smaller group, whoever helps it, learns anything about a plaintext.
 */
public interface JointKeys {
    int secretBytes();

    int contributionBytes();

    /** A fresh secret for one key. */
    byte[] newSecret();

    /**
     * What a party posts: its part of the public key, and a proof that it knows the secret behind it.
     *
     * @param context the same for all parties and unique to the run, so that a contribution counts nowhere else
     * @param party counting from 1
     */
    byte[] contribution(byte[] secret, byte[] context, int party);

    /**
     * Checks every party's contribution, and gives this party's share of the key that they make.
     *
     * @param contributions one from each party, in order
     * @throws WrongShareException naming a sender whose contribution is malformed or not its own
     */
    KeyShare share(byte[] secret, byte[] context, int party, List<byte[]> contributions);
}
