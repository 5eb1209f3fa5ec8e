package org.parley.cli.internal.server;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where a server's data and settings are. */
final class DataOptions {
    @Option(
            names = "--data",
            required = true,
            paramLabel = "DIR",
            description = "The server's folder, for its keys and its store.")
    Path folder = Path.of("");

    /** {@link ServerSettings} reads it. */
    @Option(
            names = ServerSettings.CONFIG,
            paramLabel = "FILE",
            description =
                    "Settings, as lines like `port = 7420`. Variables like PARLEY_PORT go before them, and flags before both.")
    @Nullable
    Path config;
}
