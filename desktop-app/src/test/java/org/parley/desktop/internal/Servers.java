package org.parley.desktop.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Keyserver;
import org.parley.keyserver.spi.MeetingMail;
import org.parley.keyserver.spi.Smtp;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.Retention;
import org.parley.relay.spi.StoreLocation;
import org.parley.server.spi.ServerContext;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;

/** A real keyserver and relay on loopback, and other people who use them. */
final class Servers implements AutoCloseable {
    final String link;
    private final Path folder;
    private final ServerContext site = ServerContext.on(Clock.systemUTC());
    private final Relay.Settings settings;
    private final List<Client> people = new ArrayList<>();
    private Keyserver keyserver;
    private Relay relay;

    Servers(Path folder, Admission admission) {
        this.folder = folder;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        InetSocketAddress anyPort = new InetSocketAddress(loopback, 0);
        keyserver = startKeyserver(anyPort, admission, Optional.empty());
        Relay.Settings first = new Relay.Settings(
                StoreLocation.in(folder.resolve("relay")),
                anyPort,
                Optional.of(keyserver.enrolmentLink()),
                Retention.DEFAULT,
                site);
        relay = Relay.start(first);
        settings = first.on(new InetSocketAddress(loopback, relay.port()));
        link = keyserver
                .announce(List.of(new Address(loopback.getHostAddress(), relay.port())))
                .text();
    }

    /** The operator sets up mail, for codes and about meetings. */
    void restartWithMail(Smtp smtp) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        keyserver.close();
        keyserver = startKeyserver(
                new InetSocketAddress(loopback, Link.parse(link).keyserver().port()),
                new Admission(false, Set.of(), Optional.of(smtp)),
                Optional.of(new MeetingMail(
                        smtp, new InetSocketAddress(loopback, 0), Optional.empty(), MeetingMail.DEFAULT_DELAY)));
    }

    private Keyserver startKeyserver(InetSocketAddress address, Admission admission, Optional<MeetingMail> mail) {
        return Keyserver.start(new Keyserver.Settings(
                folder.resolve("keyserver"),
                address,
                Optional.empty(),
                OptionalInt.empty(),
                0,
                false,
                Optional.empty(),
                admission,
                site,
                mail));
    }

    /** Someone who acts only when the test says so. */
    Client person(String name, String email) {
        return person(name, email, link);
    }

    Client person(String name, String email, String link) {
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
