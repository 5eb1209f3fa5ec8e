package org.parley.client;

import java.nio.file.Path;
import java.security.Provider;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.api.Protocols;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.internal.Vault;
import org.parley.client.vault.spi.BlobStore;

/** How a {@link Client} is opened. Immutable. */
public final class ClientSettings {
    final BlobStore store;
    final KeyGuard guard;
    final Supplier<Protocols> protocols;
    final Clock clock;
    final Optional<Provider> tls;

    private ClientSettings(
            BlobStore store, KeyGuard guard, Supplier<Protocols> protocols, Clock clock, Optional<Provider> tls) {
        this.store = store;
        this.guard = guard;
        this.protocols = protocols;
        this.clock = clock;
        this.tls = tls;
    }

    /** A client that keeps its vault in {@code home}, with {@link KeyGuard#none} and the protocols on the class path. */
    public static ClientSettings in(Path home) {
        return new ClientSettings(
                FileBlobStore.in(home),
                KeyGuard.none(),
                () -> Protocols.installed(Client.class.getClassLoader()),
                Clock.systemUTC(),
                Optional.empty());
    }

    public ClientSettings withGuard(KeyGuard guard) {
        return new ClientSettings(store, guard, protocols, clock, tls);
    }

    public ClientSettings withProtocols(Protocols protocols) {
        return new ClientSettings(store, guard, () -> protocols, clock, tls);
    }

    public ClientSettings withClock(Clock clock) {
        return new ClientSettings(store, guard, protocols, clock, tls);
    }

    /** Takes TLS 1.3 from this JSSE provider, which need not be installed, for a platform that has none of its own. */
    public ClientSettings withTls(Provider provider) {
        return new ClientSettings(store, guard, protocols, clock, Optional.of(provider));
    }

    /** The {@linkplain KeyGuard#name name} of the guard that the folder's vault needs, if it has a vault that says so. */
    public Optional<String> requiredGuard() {
        return Vault.guardOf(store);
    }
}
