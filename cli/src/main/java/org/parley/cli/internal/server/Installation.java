package org.parley.cli.internal.server;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Keyserver;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.Retention;
import org.parley.relay.spi.StoreLocation;
import org.parley.server.spi.ServerContext;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;

/** A keyserver and a relay in this process. Each has its own folder and store, as if they were apart. */
public final class Installation implements AutoCloseable {
    private final Keyserver keyserver;
    private final Relay.Settings relaySettings;
    private final Link link;
    private Relay relay;

    private Installation(Keyserver keyserver, Relay relay, Relay.Settings settings, int publicRelayPort) {
        this.keyserver = keyserver;
        this.relay = relay;
        this.relaySettings = settings.on(new InetSocketAddress(settings.bind().getAddress(), relay.port()));
        this.link = keyserver.announce(
                List.of(new Address(keyserver.enrolmentLink().keyserver().host(), publicRelayPort)));
    }

    /** Where the keyserver has a public port, the relay's is the one below it. */
    public static Installation start(Keyserver.Settings keys, Relay.Settings unenrolled) {
        Keyserver keyserver = Keyserver.start(keys);
        try {
            // The public name may not lead back to this machine from here, so the relay enrols by the bound address.
            InetAddress bound = keys.bind().getAddress();
            Address nearby = new Address(
                    (bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound).getHostAddress(),
                    keyserver.port());
            Relay.Settings settings =
                    unenrolled.enrolledBy(Optional.of(keyserver.enrolmentLink().at(nearby)));
            Relay relay = Relay.start(settings);
            return new Installation(
                    keyserver, relay, settings, keys.publicPort().orElse(relay.port() + 1) - 1);
        } catch (RuntimeException e) {
            keyserver.close();
            throw e;
        }
    }

    /** Both on loopback with SQLite, making Paillier moduli only on demand. Port 0 takes a free one. */
    public static Installation onLoopback(Path data, int relayPort, int keyserverPort, Clock clock) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        DataLayout layout = DataLayout.both(data);
        ServerContext site = ServerContext.on(clock);
        return start(
                new Keyserver.Settings(
                        layout.keyserver(),
                        new InetSocketAddress(loopback, keyserverPort),
                        Optional.empty(),
                        OptionalInt.empty(),
                        0,
                        false,
                        Optional.empty(),
                        Admission.BY_SECRET,
                        site),
                new Relay.Settings(
                        StoreLocation.in(layout.relay()),
                        new InetSocketAddress(loopback, relayPort),
                        Optional.empty(),
                        Retention.DEFAULT,
                        site));
    }

    public Link link() {
        return link;
    }

    public Relay.Settings relaySettings() {
        return relaySettings;
    }

    public synchronized void stopKeyserver() {
        keyserver.close();
    }

    public synchronized void stopRelay() {
        relay.close();
    }

    /** Starts a new relay on the stopped one's port and store. */
    public synchronized void startRelay() {
        relay = Relay.start(relaySettings);
    }

    @Override
    public synchronized void close() {
        relay.close();
        keyserver.close();
    }
}
