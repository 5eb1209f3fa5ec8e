package org.parley.client.vault.internal;

import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** The one blob that is not encrypted: the vault's key as the guard of that name has wrapped it. */
record VaultHeader(String guard, Bytes wrapped) {
    static final String NAME = "header";

    static VaultHeader of(SecretKey key, KeyGuard guard) {
        return new VaultHeader(guard.name(), Bytes.of(guard.wrap(key.bytes().toArray())));
    }

    /** Nothing if it is missing or damaged. Another version is refused. */
    static Optional<VaultHeader> read(StoreAccess store) {
        try {
            return store.read(NAME)
                    .map(bytes -> Fields.decode(bytes).requireVersion("vault format", Vault.VERSION))
                    .map(fields -> new VaultHeader(fields.text("guard"), fields.bytes("key")));
        } catch (Refusal e) {
            if (e.code() == Refusal.Code.UNKNOWN_VERSION) {
                throw e;
            }
            return Optional.empty();
        }
    }

    static DamagedVaultException damaged(StoreAccess store) {
        return new DamagedVaultException(
                Texts.get("vault.damaged", store.blobs().locationOf(NAME)));
    }

    VaultHeader writeTo(StoreAccess store) {
        store.write(
                NAME,
                Fields.version(Vault.VERSION)
                        .put("guard", guard)
                        .put("key", wrapped)
                        .encode(),
                true);
        return this;
    }

    SecretKey key(StoreAccess store, KeyGuard given) {
        String vault = store.blobs().locationOf("");
        if (!guard.equals(given.name())) {
            throw new BadInputException(
                    "The vault in " + vault + " is locked with \"" + guard + "\", not \"" + given.name() + "\".");
        }
        try {
            return new SecretKey(
                    Bytes.of(given.unwrap(wrapped.toArray()).orElseThrow(() -> Texts.refusal("vault.locked", vault))));
        } catch (Refusal e) {
            throw damaged(store);
        }
    }

    @Override
    public String toString() {
        return "VaultHeader[" + guard + "]";
    }
}
