package org.parley.client;

import java.nio.file.Path;
import java.security.Provider;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.api.Protocols;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.Vault;

/** How a {@link Client} is opened. Immutable. */
public final class ClientSettings {
    final Path home;
    final KeyGuard guard;
    final Supplier<Protocols> protocols;
    final Clock clock;
    final Optional<Provider> tls;

    private ClientSettings(
            Path home, KeyGuard guard, Supplier<Protocols> protocols, Clock clock, Optional<Provider> tls) {
        this.home = home;
        this.guard = guard;
        this.protocols = protocols;
        this.clock = clock;
        this.tls = tls;
    }

    /** A client that keeps its vault in {@code home}, with {@link KeyGuard#none} and the protocols on the class path. */
    public static ClientSettings in(Path home) {
        return new ClientSettings(
                home,
                KeyGuard.none(),
                () -> Protocols.installed(Client.class.getClassLoader()),
                Clock.systemUTC(),
                Optional.empty());
    }

    public ClientSettings withGuard(KeyGuard guard) {
        return new ClientSettings(home, guard, protocols, clock, tls);
    }

    public ClientSettings withProtocols(Protocols protocols) {
        return new ClientSettings(home, guard, () -> protocols, clock, tls);
    }

    public ClientSettings withClock(Clock clock) {
        return new ClientSettings(home, guard, protocols, clock, tls);
    }

    /** Takes TLS 1.3 from this JSSE provider, which need not be installed, for a platform that has none of its own. */
    public ClientSettings withTls(Provider provider) {
        return new ClientSettings(home, guard, protocols, clock, Optional.of(provider));
    }

    /** The {@linkplain KeyGuard#name name} of the guard that the folder's vault needs, if it has a vault. */
    public Optional<String> requiredGuard() {
        return Vault.guardOf(home);
    }
}
