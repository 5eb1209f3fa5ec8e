package org.parley.android;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.jsse.provider.BouncyCastleJsseProvider;
import org.parley.client.Client;
import org.parley.client.ClientSettings;

/** {@code parley serve} and the command line's users, each in a process of its own. */
final class Installation implements AutoCloseable {
    private static final Path JAR = Path.of(System.getProperty("parley.root"), "cli/target/parley.jar");

    private final Path folder;
    private final List<AutoCloseable> running = new ArrayList<>();
    private final int port = freePorts();
    private Process servers;

    Installation(Path folder) {
        this.folder = folder;
    }

    static String email(String name) {
        return name.toLowerCase(Locale.ROOT) + "@example.org";
    }

    void start(Object... options) throws IOException {
        Path log = folder.resolve("servers.log");
        servers = launch(
                log,
                log,
                Stream.concat(
                        Stream.of("serve", "--data", folder.resolve("servers"), "--port", port, "--pool", 0),
                        Stream.of(options)));
        await().atMost(Phone.PATIENCE).until(() -> Files.readString(log).contains("server.link") || !servers.isAlive());
        assertThat(log).content(UTF_8).contains("server.link");
    }

    void stop() {
        servers.destroyForcibly().onExit().join();
    }

    String link() throws IOException {
        return Files.readString(folder.resolve("servers/server.link")).strip();
    }

    /** Runs a command as that person, and returns what it prints. */
    String as(String name, Object... command) throws IOException, InterruptedException {
        Path out = folder.resolve(name + ".out");
        Path err = folder.resolve(name + ".err");
        Process process =
                launch(out, err, Stream.concat(Stream.of("--home", folder.resolve(name)), Stream.of(command)));
        assertThat(process.waitFor()).as(Files.readString(err)).isZero();
        return Files.readString(out);
    }

    /** Runs one of the operator's commands on that person's address. */
    String admin(String command, String name) throws IOException, InterruptedException {
        return as("operator", "admin", command, "--data", folder.resolve("servers"), email(name));
    }

    JsonObject json(String name, Object... command) throws IOException, InterruptedException {
        return JsonParser.parseString(as(
                        name,
                        Stream.concat(Stream.of(command), Stream.of("--json")).toArray()))
                .getAsJsonObject();
    }

    /** Has that person's command line stay online and take their turns. */
    void agent(String name) throws IOException {
        Path log = folder.resolve(name + ".log");
        launch(log, log, Stream.of("--home", folder.resolve(name), "agent"));
    }

    /** Someone whose client is in this process, which is quicker where the command line is not the point. */
    Client person(String name) throws IOException {
        Client client = Client.register(settings(name), link(), name, email(name));
        running.add(client);
        return client;
    }

    ClientSettings settings(String name) {
        return ClientSettings.in(folder.resolve(name))
                .withTls(new BouncyCastleJsseProvider(new BouncyCastleProvider()));
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable each : running) {
            each.close();
        }
    }

    private Process launch(Path out, Path err, Stream<Object> arguments) throws IOException {
        List<String> command = Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java"),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-jar",
                                JAR),
                        arguments)
                .map(String::valueOf)
                .toList();
        Process process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .redirectErrorStream(out.equals(err))
                .start();
        process.getOutputStream().close();
        running.add(() -> process.destroyForcibly().waitFor());
        return process;
    }

    /** The first of two in a row, so that the servers can come back where they were. */
    private static int freePorts() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        for (int port = 20_000 + 2 * (int) (ProcessHandle.current().pid() % 4000); ; port += 2) {
            try (ServerSocket relay = new ServerSocket(port, 1, loopback);
                    ServerSocket keyserver = new ServerSocket(port + 1, 1, loopback)) {
                return port;
            } catch (IOException taken) {
                // The next two may be free.
            }
        }
    }
}
