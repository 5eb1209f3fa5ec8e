package org.parley.desktop.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.keyserver.internal.Keyserver;
import org.parley.relay.internal.Relay;
import org.parley.wire.internal.Address;

/** A real keyserver and relay on loopback, and other people who use them. */
final class Servers implements AutoCloseable {
    final String link;
    private final Path folder;
    private final Keyserver keyserver;
    private final Relay.Settings settings;
    private final List<Client> people = new ArrayList<>();
    private Relay relay;

    Servers(Path folder) {
        this.folder = folder;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        InetSocketAddress anyPort = new InetSocketAddress(loopback, 0);
        Clock clock = Clock.systemUTC();
        keyserver = Keyserver.start(new Keyserver.Settings(
                folder.resolve("keyserver"), anyPort, Optional.empty(), 0, false, Optional.empty(), clock));
        Path data = folder.resolve("relay");
        relay = Relay.start(
                new Relay.Settings(data, anyPort, Optional.empty(), Optional.of(keyserver.enrolmentLink()), clock));
        settings = new Relay.Settings(
                data, new InetSocketAddress(loopback, relay.port()), Optional.empty(), Optional.empty(), clock);
        link = keyserver
                .announce(List.of(new Address(loopback.getHostAddress(), relay.port())))
                .text();
    }

    /** Someone who acts only when the test says so. */
    Client person(String name, String email) {
        Client client = Client.register(ClientSettings.in(folder.resolve("person" + people.size())), link, name, email);
        people.add(client);
        return client;
    }

    /** Lets everyone but the app take their turns. */
    void sync() {
        people.forEach(Client::sync);
    }

    void stopRelay() {
        relay.close();
    }

    void startRelay() {
        relay = Relay.start(settings);
    }

    @Override
    public void close() {
        people.forEach(Client::close);
        relay.close();
        keyserver.close();
    }
}
