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
import org.parley.server.spi.Proxies;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.WebListener;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;

/** A keyserver and a relay in this process. Each has its own folder and store, as if they were apart. */
public final class Installation implements AutoCloseable {
    private final Keyserver keyserver;
    private final Keyserver.Settings keys;
    private final Relay.Settings relaySettings;
    private final Link link;
    private Relay relay;
    private Optional<WebListener> web = Optional.empty();

    private Installation(
            Keyserver keyserver, Keyserver.Settings keys, Relay relay, Relay.Settings settings, int publicRelayPort) {
        this.keys = keys;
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
                    keyserver, keys, relay, settings, keys.publicPort().orElse(relay.port() + 1) - 1);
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

    /** Serves the browser app on loopback, and returns its address. Port 0 takes a free one. */
    public WebUrl serveWeb(int port) {
        return serveWeb(new WebListener.Settings(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port), Optional.empty(), Proxies.NONE))
                .orElseThrow();
    }

    /** Serves the browser app, and returns the address that links give. Only on loopback is there one unasked. */
    public synchronized Optional<WebUrl> serveWeb(WebListener.Settings settings) {
        WebListener listener = WebListener.start(settings, keys.site());
        web = Optional.of(listener);
        relay.serveOn(listener);
        WebPage.serve(listener, keyserver, keys, link);
        Optional<WebUrl> url = link.keyserver().isLoopback() ? Optional.of(listener.url()) : settings.url();
        keyserver.announceWeb(url);
        return url;
    }

    /** Takes back the web address of an earlier start. */
    void announceNoWeb() {
        keyserver.announceWeb(Optional.empty());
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
        web.ifPresent(relay::serveOn);
    }

    @Override
    public synchronized void close() {
        relay.close();
        keyserver.close();
        web.ifPresent(WebListener::close);
    }
}
