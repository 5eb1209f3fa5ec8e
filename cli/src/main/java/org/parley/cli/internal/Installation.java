package org.parley.cli.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.parley.keyserver.internal.Keyserver;
import org.parley.relay.internal.Relay;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Link;

/** A keyserver and a relay in this process. Each has its own folder and store, as if they were apart. */
public final class Installation implements AutoCloseable {
    private final Keyserver keyserver;
    private final Relay.Settings relaySettings;
    private final Link link;
    private Relay relay;

    private Installation(Keyserver keyserver, Relay relay, Relay.Settings settings) {
        this.keyserver = keyserver;
        this.relay = relay;
        this.relaySettings = new Relay.Settings(
                settings.data(),
                new InetSocketAddress(settings.bind().getAddress(), relay.port()),
                settings.mongoUri(),
                settings.enrolment(),
                settings.clock());
        this.link = keyserver.announce(
                List.of(new Address(keyserver.enrolmentLink().keyserver().host(), relay.port())));
    }

    static Installation start(
            Keyserver.Settings keys, Path relayData, InetSocketAddress relayBind, Optional<String> mongoUri) {
        Keyserver keyserver = Keyserver.start(keys);
        try {
            // The public name may not lead back to this machine from here, so the relay enrols by the bound address.
            InetAddress bound = keys.bind().getAddress();
            Address nearby = new Address(
                    (bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound).getHostAddress(),
                    keyserver.port());
            Link enrolment = keyserver.enrolmentLink();
            Relay.Settings settings = new Relay.Settings(
                    relayData,
                    relayBind,
                    mongoUri,
                    Optional.of(
                            new Link(nearby, List.of(), enrolment.authority(), enrolment.secret(), Optional.empty())),
                    keys.clock());
            return new Installation(keyserver, Relay.start(settings), settings);
        } catch (RuntimeException e) {
            keyserver.close();
            throw e;
        }
    }

    /** Both on loopback with SQLite, making Paillier moduli only on demand. Port 0 takes a free one. */
    public static Installation onLoopback(Path data, int relayPort, int keyserverPort, Clock clock) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Keyserver.Settings keys = new Keyserver.Settings(
                data.resolve("keyserver"),
                new InetSocketAddress(loopback, keyserverPort),
                Optional.empty(),
                0,
                false,
                Optional.empty(),
                clock);
        return start(keys, data.resolve("relay"), new InetSocketAddress(loopback, relayPort), Optional.empty());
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
