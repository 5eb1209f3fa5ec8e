package org.parley.benchmarks.relay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.parley.benchmarks.Command;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Link;

/** Servers as processes of their own on loopback, each in a 1 GB heap, with the limits on one address and account lifted. */
public final class Deployment implements AutoCloseable {
    private static final Map<String, String> SETTINGS = Map.of(
            "PARLEY_JAVA_OPTS", "-Xmx1g",
            "PARLEY_POOL", "0",
            "PARLEY_LIMIT", "connections-per-address=20000,calls-per-minute=10000000");

    private final Path folder;
    private final Link link;
    private final StoreLocation place;
    private final ProcessHandle firstRelay;
    private final AutoCloseable stop;

    private Deployment(Path folder, Path link, StoreLocation place, ProcessHandle firstRelay, AutoCloseable stop)
            throws IOException {
        this.folder = folder;
        this.link = Link.parse(Files.readString(link));
        this.place = place;
        this.firstRelay = firstRelay;
        this.stop = stop;
    }

    /** {@code parley serve}, on SQLite. */
    public static Deployment single(Path checkout) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("parley-load");
        Path log = folder.resolve("log");
        Process server = program(checkout.resolve("parley"), "serve", "--data", folder.toString(), "--port", "0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("Relay at ")) {
            if (server.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("The server did not start: " + Files.readString(log));
            }
        }
        return new Deployment(
                folder,
                folder.resolve("server.link"),
                StoreLocation.in(folder.resolve("relay")),
                server.toHandle(),
                () -> {
                    server.destroy();
                    server.waitFor();
                });
    }

    /** Two relays on a three-member replica set, with TLS and authentication. */
    static Deployment replicated(Path checkout) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("parley-load");
        Path script = checkout.resolve("deploy/replicated-on-loopback");
        AutoCloseable down = () -> Command.output(program(script, "down", folder.toString()));
        try {
            Command.output(program(script, "up", folder.toString()));
        } catch (IOException e) {
            Command.output(program(script, "down", folder.toString()));
            throw e;
        }
        Mongo mongo = new Mongo(
                Files.readString(folder.resolve("mongo.uri")).strip(), Optional.of(folder.resolve("mongo-ca.pem")));
        return new Deployment(
                folder,
                folder.resolve("keyserver/server.link"),
                new StoreLocation(folder.resolve("relay-1"), Optional.of(mongo)),
                ProcessHandle.of(Long.parseLong(
                                Files.readString(folder.resolve("relay-1.pid")).strip()))
                        .orElseThrow(),
                down);
    }

    private static ProcessBuilder program(Path file, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(file.toString()), Stream.of(arguments))
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(SETTINGS);
        return builder;
    }

    /** It is deleted with the servers. */
    public Path folder() {
        return folder;
    }

    public Link link() {
        return link;
    }

    StoreLocation place() {
        return place;
    }

    /** The first relay's live objects, after a full collection. */
    double heapMegabytes() throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = Command.output(List.of(jcmd, String.valueOf(firstRelay.pid()), "GC.class_histogram"));
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1e6;
    }

    @Override
    public void close() throws Exception {
        stop.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
