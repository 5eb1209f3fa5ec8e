package org.parley.cli.internal.user;

import com.microsoft.credentialstorage.SecretStore;
import com.microsoft.credentialstorage.StorageProvider;
import com.microsoft.credentialstorage.model.StoredCredential;
import com.sun.jna.Platform;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.wire.spi.Bytes;

/**
 * Keeps a vault's key in the Secret Service, the macOS keychain or the Windows Credential Manager. The vault holds only
 * the entry's random name.
 */
final class SystemKeystore implements KeyGuard {
    static final String NAME = "system-keystore";

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration TIME_TO_UNLOCK = Duration.ofMinutes(2);

    private final boolean hasDisplay;

    /** With {@code hasDisplay}, the system may ask the user to unlock the keystore. */
    SystemKeystore(boolean hasDisplay) {
        this.hasDisplay = hasDisplay;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public byte[] wrap(byte[] key) {
        SecretStore<StoredCredential> store = unlocked().orElseThrow(() -> unavailable(null));
        byte[] id = Bytes.random(16).toArray();
        StoredCredential secret =
                new StoredCredential("Parley", Bytes.of(key).hex().toCharArray());
        if (!within(PATIENCE, () -> store.add(entry(id), secret))) {
            throw unavailable(null);
        }
        return id;
    }

    @Override
    public Optional<byte[]> unwrap(byte[] id) {
        Optional<SecretStore<StoredCredential>> store = unlocked();
        if (store.isPresent()) {
            return Optional.of(read(store.get(), id)
                    .orElseThrow(() -> new DamagedVaultException(Texts.get("keystore.lost", entry(id)))));
        }
        if (!hasDisplay || !Platform.isLinux()) {
            throw unavailable(null);
        }
        return Optional.of(read(within(PATIENCE, LibSecretStore::new), id).orElseThrow(() -> unavailable(null)));
    }

    @Override
    public void discard(byte[] id) {
        try {
            unlocked().ifPresent(store -> within(PATIENCE, () -> store.delete(entry(id))));
        } catch (BadInputException e) {
            // What stays behind opens nothing.
        }
    }

    private Optional<byte[]> read(SecretStore<StoredCredential> store, byte[] id) {
        return within(hasDisplay ? TIME_TO_UNLOCK : PATIENCE, () -> Optional.ofNullable(store.get(entry(id))))
                .map(secret -> Bytes.fromHex(new String(secret.getPassword())).toArray());
    }

    private static Optional<SecretStore<StoredCredential>> unlocked() {
        if (Platform.isLinux()) {
            return within(
                    PATIENCE,
                    () -> Optional.of(new LibSecretStore())
                            .filter(LibSecretStore::isUnlocked)
                            .map(store -> store));
        }
        return within(
                PATIENCE,
                () -> Optional.ofNullable(
                        StorageProvider.getCredentialStorage(true, StorageProvider.SecureOption.REQUIRED)));
    }

    private static String entry(byte[] id) {
        return "Parley vault " + Bytes.of(id).hex();
    }

    /** A native call cannot be interrupted, so one that hangs is left behind on a thread of its own. */
    private static <T> T within(Duration patience, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task, "parley-keystore");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw unavailable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable(e);
        }
    }

    private static BadInputException unavailable(@Nullable Exception cause) {
        String message = Texts.get("keystore.locked");
        return cause == null ? new BadInputException(message) : new BadInputException(message, cause);
    }
}
