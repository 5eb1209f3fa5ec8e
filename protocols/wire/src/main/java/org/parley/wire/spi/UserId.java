package org.parley.wire.spi;

/** Names an account. It is a hash of the account's address and keys, so new keys make a new account. */
public record UserId(Bytes bytes) {
    public static final int LENGTH = 20;

    public UserId {
        bytes = bytes.ofLength(LENGTH, "a user id");
    }

    @Override
    public String toString() {
        return bytes.hex();
    }
}
