package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts the packaged program as separate processes, and ends whichever are left. */
final class Processes implements AutoCloseable {
    record Started(Process process, Path out, Path err) {
        Started awaitSaying(String words) {
            await().atMost(Duration.ofSeconds(90))
                    .until(() -> Files.readString(err).contains(words) || !process.isAlive());
            assertThat(err).content(UTF_8).contains(words);
            return this;
        }

        Cli finish() throws IOException, InterruptedException {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
        }

        /** As {@code kill -9}. */
        void kill() throws InterruptedException {
            process.destroyForcibly().waitFor();
        }
    }

    /** Given to each {@code parley} that is started from now on. */
    final Map<String, String> environment = new HashMap<>();

    private final Path logs;
    private final List<Started> started = new ArrayList<>();

    Processes(Path logs) throws IOException {
        this.logs = Files.createDirectories(logs);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    Started parley(Object... arguments) throws IOException {
        return jar(Cli.ROOT.resolve("cli/target/parley.jar"), arguments);
    }

    Started jar(Path jar, Object... arguments) throws IOException {
        return java(List.of("-jar", jar.toString()), arguments);
    }

    private Started java(List<String> program, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(program);
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("PARLEY_LOG_LEVEL", "debug");
        builder.environment().putAll(environment);
        return start(builder);
    }

    /** Starts a class of these tests. */
    Started java(Class<?> main, Object... arguments) throws IOException {
        return java(List.of("-cp", System.getProperty("java.class.path"), main.getName()), arguments);
    }

    Started start(ProcessBuilder builder) throws IOException {
        Path out = logs.resolve(started.size() + ".out");
        Path err = logs.resolve(started.size() + ".err");
        Started process = new Started(
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
        process.process().getOutputStream().close();
        started.add(process);
        return process;
    }

    @Override
    public void close() {
        started.forEach(each -> each.process().destroyForcibly().onExit().join());
    }
}
