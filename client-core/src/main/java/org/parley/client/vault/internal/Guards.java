package org.parley.client.vault.internal;

import java.io.UncheckedIOException;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Bytes;

/** How a vault's key is kept: by {@code preferred} wherever that works, and otherwise by {@code fallback}. */
public record Guards(KeyGuard fallback, Optional<KeyGuard> preferred) {
    public static Guards only(KeyGuard guard) {
        return new Guards(guard, Optional.empty());
    }

    KeyGuard of(VaultHeader header) {
        return preferred.filter(guard -> guard.name().equals(header.guard())).orElse(fallback);
    }

    VaultHeader headerFor(SecretKey key) {
        return preferredHeaderFor(key).orElseGet(() -> VaultHeader.of(key, fallback));
    }

    /** Hands the key to the preferred guard, if another has it. Whatever fails, the vault still opens. */
    void moveToPreferred(StoreAccess store, VaultHeader header, SecretKey key) {
        if (!preferred.isPresent() || preferred.get().name().equals(header.guard())) {
            return;
        }
        try {
            store.exclusively(() -> {
                if (VaultHeader.read(store).equals(Optional.of(header))) {
                    preferredHeaderFor(key).ifPresent(moved -> write(moved, store));
                }
                return true;
            });
        } catch (UncheckedIOException e) {
            // The folder is full or read-only. The next opening tries again.
        }
    }

    /** Leaves no key with a guard for a header that was never written. */
    VaultHeader write(VaultHeader header, StoreAccess store) {
        try {
            return header.writeTo(store);
        } catch (UncheckedIOException e) {
            if (!VaultHeader.read(store).equals(Optional.of(header))) {
                discard(header);
            }
            throw e;
        }
    }

    void discard(VaultHeader header) {
        of(header).discard(header.wrapped().toArray());
    }

    /** Nothing unless the guard takes the key and gives the same one back. */
    private Optional<VaultHeader> preferredHeaderFor(SecretKey key) {
        Optional<VaultHeader> header = Optional.empty();
        try {
            header = preferred.map(guard -> VaultHeader.of(key, guard));
            if (header.flatMap(made -> of(made).unwrap(made.wrapped().toArray()))
                    .map(Bytes::of)
                    .equals(Optional.of(key.bytes()))) {
                return header;
            }
        } catch (BadInputException | DamagedVaultException e) {
            // It is missing or locked, or has kept nothing.
        }
        header.ifPresent(this::discard);
        return Optional.empty();
    }
}
