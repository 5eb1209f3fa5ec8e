package org.parley.crypto;

/** A decryption share or a contribution to a joint key is malformed, or its proof fails. */
public final class WrongShareException extends RuntimeException {
    private final int sender;

    public WrongShareException(int sender) {
        super("Party " + sender + " sent a wrong decryption share.");
        this.sender = sender;
    }

    /** Whose share it is, counting from 1. */
    public int sender() {
        return sender;
    }
}
