package org.parley.cli.internal.server;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.relay.spi.Mongo;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The relay's choice of store. */
final class MongoOptions {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = "--mongo",
            paramLabel = "URI",
            description =
                    "Keep channels in MongoDB, not in the data folder. A URI with a password belongs in PARLEY_MONGO or a file.")
    @Nullable
    String uri;

    @Option(names = "--mongo-file", paramLabel = "FILE", description = "A file that holds the URI.")
    @Nullable
    Path file;

    @Option(
            names = "--mongo-ca",
            paramLabel = "FILE",
            description = "Use TLS, and trust this CA (PEM) for MongoDB's certificates.")
    @Nullable
    Path authority;

    Optional<Mongo> mongo() {
        if (uri != null && file != null) {
            throw new BadInputException("Both mongo and mongo-file are set. Keep one.");
        }
        if (uri != null && uri.matches("(?is).*(://.*:.*@|password=|token).*")) {
            ServerSettings.requireNotTyped(requireNonNull(command), "--mongo", "--mongo-file");
        }
        Optional<String> given =
                Optional.ofNullable(file).map(UserFiles::secret).or(() -> Optional.ofNullable(uri));
        if (given.isEmpty() && authority != null) {
            throw new BadInputException("mongo-ca is set, but no MongoDB URI is.");
        }
        return given.map(
                text -> ServerCommand.checked(() -> new Mongo(text, Optional.ofNullable(authority)).checked()));
    }
}
