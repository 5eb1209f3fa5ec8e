package org.parley.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts a class of the benchmarks in a new JVM, with the options that the launcher gives a client. */
public final class ClientJvm {
    private ClientJvm() {}

    /** The command, with a heap of that many megabytes. */
    public static List<String> command(int heap, Class<?> main, String... arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:+UseSerialGC",
                                "-XX:InlineSmallCode=600",
                                "-Xmx" + heap + "m",
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()),
                        Stream.of(arguments))
                .toList();
    }
}
