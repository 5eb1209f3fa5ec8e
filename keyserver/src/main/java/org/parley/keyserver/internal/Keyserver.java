package org.parley.keyserver.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.server.internal.FolderLock;
import org.parley.server.internal.Parts;
import org.parley.server.internal.Server;
import org.parley.server.internal.Service;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Link;
import org.parley.wire.internal.pki.Credentials;
import org.parley.wire.internal.pki.Role;
import org.parley.wire.internal.pki.Subject;
import org.parley.wire.internal.pki.TlsKeys;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running keyserver. */
public final class Keyserver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Keyserver.class);

    private final Parts parts;
    private final Secrets secrets;
    private final Store store;
    private final Address address;

    /**
     * How to run a keyserver.
     *
     * @param data its own folder; the folder {@code pool} in it must stay out of backups
     * @param publicHost the host that links name, if not the bound one
     * @param poolSize how many prepared keys to keep of each size that is slow to prepare
     * @param appUrl where newcomers are told to get the app
     */
    public record Settings(
            Path data,
            InetSocketAddress bind,
            Optional<String> publicHost,
            int poolSize,
            boolean allowInsecureKeys,
            Optional<String> appUrl,
            Clock clock) {
        public Settings {
            if (poolSize < 0) {
                throw new Refusal(Refusal.Code.MALFORMED, "The pool's size must be 0 or more.");
            }
        }
    }

    private Keyserver(Settings settings, List<Cryptosystem> systems, Parts parts) {
        this.parts = parts;
        Path data = settings.data();
        Clock clock = settings.clock();
        parts.add(FolderLock.acquire(data));
        Path database = data.resolve("keyserver.db");
        secrets = Secrets.open(data.resolve("authority"), !Files.exists(database), clock);
        store = parts.add(new Store(database));
        KeyPool pool = parts.add(new KeyPool(data.resolve("pool"), systems, settings.poolSize()));
        Dealer dealer = parts.add(new Dealer(store, pool, systems, settings.allowInsecureKeys()));
        Service service = new KeyserverService(new Accounts(store, secrets, clock, settings.appUrl()), dealer);
        Server server =
                parts.add(Server.start(new Server.Settings(settings.bind(), ownCredentials(clock), clock), service));
        address = Address.parse(new Address(host(settings), server.port()).toString());
        LOG.info("The keyserver listens on port {}", address.port());
    }

    /** Starts a keyserver, or throws a {@link Refusal} that says what is in the way. */
    public static Keyserver start(Settings settings) {
        return start(settings, Cryptosystems.all());
    }

    static Keyserver start(Settings settings, List<Cryptosystem> systems) {
        return Parts.assemble(parts -> new Keyserver(settings, systems, parts));
    }

    public int port() {
        return address.port();
    }

    /** The link with which relays get their certificates. Whoever has it can pose as a relay. */
    public Link enrolmentLink() {
        return link(List.of(), secrets.enrolment());
    }

    /** Records where the relays are, which every registration then tells, and returns the link for new users. */
    public Link announce(List<Address> relays) {
        store.setRelayAddresses(relays);
        return link(relays, secrets.join());
    }

    @Override
    public void close() {
        parts.close();
    }

    private Link link(List<Address> relays, Bytes secret) {
        return new Link(address, relays, secrets.authority().certificate().fingerprint(), secret, Optional.empty());
    }

    /** Clients pin the CA, so the keyserver's own TLS key need not outlive the process. */
    private Supplier<Credentials> ownCredentials(Clock clock) {
        KeyPair keys = TlsKeys.generate();
        Supplier<Credentials> fresh =
                () -> secrets.authority().credentials(Subject.service(Role.KEYSERVER), keys, clock.instant());
        AtomicReference<Credentials> current = new AtomicReference<>(fresh.get());
        return () ->
                current.updateAndGet(held -> held.certificate().dueForRenewal(clock.instant()) ? fresh.get() : held);
    }

    private static String host(Settings settings) {
        if (settings.publicHost().isPresent()) {
            return settings.publicHost().get().replaceAll("^\\[|]$", "");
        }
        InetAddress bound = settings.bind().getAddress();
        if (!bound.isAnyLocalAddress()) {
            return bound.getHostAddress();
        }
        throw new Refusal(
                Refusal.Code.MALFORMED,
                "A keyserver that listens on all addresses needs its public host name, to put into links.");
    }
}
