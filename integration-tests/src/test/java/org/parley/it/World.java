package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.cli.internal.server.Installation;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.run.RunStatus;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Keyserver;
import org.parley.keyserver.spi.MeetingMail;
import org.parley.keyserver.spi.Smtp;
import org.parley.relay.spi.Relay;
import org.parley.server.spi.ServerContext;

/** A real keyserver and relay in this process, and the people who use them. */
final class World implements AutoCloseable {
    /** The system's clock, which a test can put forward. */
    static final class MovableClock extends Clock {
        private volatile Duration ahead = Duration.ZERO;

        void advance(Duration by) {
            ahead = ahead.plus(by);
        }

        @Override
        public Instant instant() {
            return Instant.now().plus(ahead);
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }

    final Path folder;
    final MovableClock clock = new MovableClock();
    Installation servers;
    private int backups;
    private final List<AutoCloseable> clients = new CopyOnWriteArrayList<>();

    World(Path folder) {
        this(folder, Duration.ZERO);
    }

    World(Path folder, Duration ahead) {
        clock.advance(ahead);
        this.folder = folder;
        this.servers = Installation.onLoopback(folder.resolve("servers"), 0, 0, clock);
    }

    /** Stops both servers, and starts them again on the same ports. */
    void restartServers() {
        moveServers(
                servers.link().relays().get(0).port(),
                servers.link().keyserver().port());
    }

    void moveServers(int relayPort, int keyserverPort) {
        servers.close();
        servers = Installation.onLoopback(folder.resolve("servers"), relayPort, keyserverPort, clock);
    }

    /** Has the keyserver confirm addresses and mail about meetings, through that port on loopback. */
    void restartWithMail(int smtpPort) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Relay.Settings relay = servers.relaySettings();
        int port = servers.link().keyserver().port();
        Path data = folder.resolve("servers/keyserver");
        Smtp smtp = new Smtp("smtp://127.0.0.1:" + smtpPort, "parley@example.org", Optional.empty());
        servers.close();
        servers = Installation.start(
                new Keyserver.Settings(
                        data,
                        new InetSocketAddress(loopback, port),
                        Optional.empty(),
                        OptionalInt.empty(),
                        0,
                        false,
                        Optional.empty(),
                        new Admission(false, Set.of(), Optional.of(smtp)),
                        ServerContext.on(clock),
                        Optional.of(new MeetingMail(
                                smtp,
                                new InetSocketAddress(loopback, 0),
                                Optional.empty(),
                                MeetingMail.DEFAULT_DELAY))),
                relay);
    }

    Path backUp() {
        Path file = folder.resolve("backup-" + ++backups + ".zip");
        Cli.run(Map.of(), "admin", "backup", "--data", folder.resolve("servers"), file)
                .ok();
        return file;
    }

    void restoreServers(Path backup) throws IOException {
        servers.close();
        Files.move(folder.resolve("servers"), folder.resolve("lost-" + ++backups));
        Cli.run(Map.of(), "admin", "restore", "--data", folder.resolve("servers"), backup)
                .ok();
        restartServers();
    }

    static String email(String name) {
        return name + "@example.org";
    }

    static List<String> emails(String... names) {
        return Stream.of(names).map(World::email).toList();
    }

    ClientSettings settings(String device, Protocol<?>... instead) {
        ClientSettings settings = ClientSettings.in(folder.resolve(device)).withClock(clock);
        return instead.length == 0 ? settings : settings.withProtocols(new Protocols(List.of(instead)));
    }

    Client register(String name, Protocol<?>... instead) {
        return track(Client.register(settings(name, instead), servers.link().text(), name, email(name)));
    }

    Client open(String device, Protocol<?>... instead) {
        return track(Client.open(settings(device, instead)).orElseThrow());
    }

    /** A new device that has nothing but the identity of {@code original}. */
    Client restore(Client original, String device) {
        return track(Client.restore(settings(device), original.account().backup("correct horse"), "correct horse"));
    }

    <T extends AutoCloseable> T track(T client) {
        clients.add(client);
        return client;
    }

    /** Starts a run among the clients with one input each, and has all of them join. */
    static String startAndJoin(
            String protocol, Map<String, String> parameters, List<Client> parties, List<List<String>> inputs) {
        List<String> others = parties.stream()
                .skip(1)
                .map(client -> client.account().me().email())
                .toList();
        OptionalInt size =
                inputs.stream().mapToInt(lines -> Math.max(1, lines.size())).max();
        String id = parties.get(0)
                .runs()
                .start(protocol, others, size, parameters, Input.of(inputs.get(0)))
                .id();
        for (int i = 1; i < parties.size(); i++) {
            parties.get(i).runs().join(id, Input.of(inputs.get(i)));
        }
        return id;
    }

    /** Has the clients sync one after another until the run has ended for all. */
    static List<RunStatus> syncInTurn(String id, List<Client> parties) {
        for (int round = 0; round < 200; round++) {
            parties.forEach(Client::sync);
            List<RunStatus> runs =
                    parties.stream().map(client -> client.runs().status(id)).toList();
            if (runs.stream().allMatch(run -> run.state().hasEnded())) {
                return runs;
            }
        }
        throw new AssertionError("The run does not end.");
    }

    static Map<String, Object> resultOf(RunStatus run) {
        assertThat(run.state()).as("%s", run.problem()).isEqualTo(RunStatus.State.DONE);
        return new HashMap<>(run.result().orElseThrow().fields());
    }

    /** Fails if any file under {@code root} holds any of the words. */
    static void assertNowhere(Path root, List<String> words) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            List<Path> files = all.filter(Files::isRegularFile).toList();
            assertThat(files).isNotEmpty();
            for (Path file : files) {
                String content = Files.readString(file, StandardCharsets.ISO_8859_1);
                assertThat(words.stream().filter(content::contains))
                        .as("found in %s", file)
                        .isEmpty();
            }
        }
    }

    @Override
    public void close() {
        for (AutoCloseable client : clients) {
            try {
                client.close();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }
        servers.close();
    }
}
