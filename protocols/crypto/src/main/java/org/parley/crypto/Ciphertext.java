package org.parley.crypto;

/** An immutable encrypted value. Only the {@link EncryptionKey} that made or decoded it can work on it. */
public interface Ciphertext {}
