package org.parley.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.WebUrl;

/** The real processes of {@code deploy/replicated-on-loopback}, with a {@link Forwarder} before each relay. */
final class Cluster implements AutoCloseable {
    static final List<String> MONGODS = List.of("mongo-1", "mongo-2", "mongo-3");

    final Path folder;
    final List<Forwarder> forwarders;

    private final Processes processes;
    private final int firstPort = freePorts(13);

    Cluster(Path folder) throws Exception {
        this.folder = folder;
        processes = new Processes(folder.resolveSibling("script-logs"));
        forwarders = List.of(new Forwarder(0, relayPort(1)), new Forwarder(0, relayPort(2)));
    }

    void up() throws Exception {
        script("up", folder.toString());
    }

    void start(String name) throws Exception {
        script("start", folder.toString(), name);
    }

    /** As {@code kill -9}. */
    void kill(String name) throws IOException {
        ProcessHandle process = ProcessHandle.of(Long.parseLong(
                        Files.readString(folder.resolve(name + ".pid")).strip()))
                .orElseThrow();
        assertThat(process.info().commandLine().orElseThrow()).contains(folder.toString());
        process.destroyForcibly();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> process.info().commandLine().isEmpty());
    }

    String primary() {
        try (MongoClient client =
                MongoClients.create(place().mongo().orElseThrow().settings())) {
            String address = await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptionsInstanceOf(MongoException.class)
                    .until(
                            () -> client.getDatabase("admin")
                                    .runCommand(new Document("hello", 1))
                                    .getString("primary"),
                            Objects::nonNull);
            return MONGODS.get(Address.parse(address).port() - firstPort - 10);
        }
    }

    int relayPort(int relay) {
        return firstPort + 2 * relay - 2;
    }

    int statusPort(int relay) {
        return firstPort + 2 * relay + 3;
    }

    /** Where Caddy serves browsers. */
    WebUrl page() {
        return WebUrl.parse("http://127.0.0.1:" + (firstPort + 9));
    }

    String link() throws IOException {
        return Files.readString(folder.resolve("keyserver/server.link"));
    }

    StoreLocation place() {
        try {
            return new StoreLocation(
                    folder.resolve("relay-1"),
                    Optional.of(new Mongo(
                            Files.readString(folder.resolve("mongo.uri")).strip(),
                            Optional.of(folder.resolve("mongo-ca.pem")))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void script(String... arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                        Stream.of(Cli.ROOT
                                .resolve("deploy/replicated-on-loopback")
                                .toString()),
                        Stream.of(arguments))
                .toList());
        builder.environment()
                .putAll(Map.of(
                        "PARLEY_FIRST_PORT", String.valueOf(firstPort),
                        "PARLEY_RELAY",
                                forwarders.stream()
                                        .map(each -> "127.0.0.1:" + each.port())
                                        .collect(joining(",")),
                        "PARLEY_POOL", "0",
                        "PARLEY_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx256m",
                        "JAVA_HOME", System.getProperty("java.home")));
        processes.start(builder).finish().ok();
    }

    /** Below the range that the system hands out, so that nobody takes the port of a process that has been killed. */
    static int freePorts(int count) {
        return new Random()
                .ints(100, 10_000, 20_000)
                .filter(first -> IntStream.range(first, first + count).allMatch(Cluster::isFree))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        try (processes;
                Forwarder first = forwarders.get(0);
                Forwarder second = forwarders.get(1)) {
            // A mongod that is asked to stop waits for the others to catch up, and this data is thrown away.
            for (String name : MONGODS) {
                Path pid = folder.resolve(name + ".pid");
                if (Files.exists(pid)) {
                    ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                            .filter(process ->
                                    process.info().commandLine().orElse("").contains(folder.toString()))
                            .ifPresent(ProcessHandle::destroyForcibly);
                }
            }
            script("down", folder.toString());
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
