package org.parley.client;

import java.nio.file.Path;
import java.security.Provider;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.api.Protocols;
import org.parley.client.account.spi.Transport;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.internal.Guards;
import org.parley.client.vault.internal.Vault;
import org.parley.client.vault.spi.BlobStore;

/** How a {@link Client} is opened. Immutable. */
public final class ClientSettings {
    final BlobStore store;
    final Guards guards;
    final Supplier<Protocols> protocols;
    final Clock clock;
    final Platform platform;

    private ClientSettings(
            BlobStore store, Guards guards, Supplier<Protocols> protocols, Clock clock, Platform platform) {
        this.platform = platform;
        this.store = store;
        this.guards = guards;
        this.protocols = protocols;
        this.clock = clock;
    }

    /** A client that keeps its vault in {@code home}, with {@link KeyGuard#none} and the protocols on the class path. */
    public static ClientSettings in(Path home) {
        return with(FileBlobStore.in(home), new Platform.Threaded(Optional.empty()));
    }

    /** For a platform that has its own storage and connections, and one thread: all work is done on the caller's. */
    public static ClientSettings on(BlobStore store, Supplier<Transport> transport) {
        return with(store, new Platform.OneThread(transport));
    }

    private static ClientSettings with(BlobStore store, Platform platform) {
        return new ClientSettings(
                store,
                Guards.only(KeyGuard.none()),
                () -> Protocols.installed(Client.class.getClassLoader()),
                Clock.systemUTC(),
                platform);
    }

    /** The same for the vault in another folder. */
    ClientSettings forFolder(Path folder) {
        return new ClientSettings(FileBlobStore.in(folder), guards, protocols, clock, platform);
    }

    Transport newTransport() {
        return platform.newTransport(clock);
    }

    public ClientSettings withGuard(KeyGuard guard) {
        return new ClientSettings(store, Guards.only(guard), protocols, clock, platform);
    }

    /**
     * Keeps the vault's key with {@code keystore} wherever that works, and otherwise in the folder. The key of a vault
     * that has no guard is moved there, once the keystore has given it back unchanged. A keystore that is missing or
     * locked says so with a {@link org.parley.api.BadInputException}.
     */
    public ClientSettings withKeystoreIfAvailable(KeyGuard keystore) {
        return new ClientSettings(
                store, new Guards(KeyGuard.none(), Optional.of(keystore)), protocols, clock, platform);
    }

    public ClientSettings withProtocols(Protocols protocols) {
        return new ClientSettings(store, guards, () -> protocols, clock, platform);
    }

    public ClientSettings withClock(Clock clock) {
        return new ClientSettings(store, guards, protocols, clock, platform);
    }

    /** Takes TLS 1.3 from this JSSE provider, which need not be installed, for a platform that has none of its own. */
    public ClientSettings withTls(Provider provider) {
        return new ClientSettings(store, guards, protocols, clock, new Platform.Threaded(Optional.of(provider)));
    }

    /** The {@linkplain KeyGuard#name name} of the guard that the folder's vault needs, if it has a vault that says so. */
    public Optional<String> requiredGuard() {
        return Vault.guardOf(store);
    }

    /** Whether the folder has a vault that no longer says how it was locked, so that a restore will make a new one. */
    public boolean hasLostGuard() {
        return Vault.existsIn(store) && !requiredGuard().isPresent();
    }
}
