package org.parley.client.vault;

/**
 * The vault has lost its key or its identity. The message names what is damaged. Nothing has been changed, and
 * {@code Client.restore} mends the folder from an identity backup.
 */
public final class DamagedVaultException extends RuntimeException {
    public DamagedVaultException(String message) {
        super(message);
    }
}
