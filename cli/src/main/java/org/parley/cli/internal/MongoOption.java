package org.parley.cli.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The relay's choice of store. */
final class MongoOption {
    @Option(
            names = "--mongo",
            paramLabel = "URI",
            description = "Store channels in MongoDB. Default: PARLEY_MONGO, else SQLite in the data folder.")
    @Nullable
    String uri;

    Optional<String> uri(Terminal terminal) {
        return Optional.ofNullable(uri).or(() -> terminal.variable("PARLEY_MONGO"));
    }
}
