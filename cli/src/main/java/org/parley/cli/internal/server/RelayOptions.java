package org.parley.cli.internal.server;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.relay.spi.Retention;
import picocli.CommandLine.Option;

/** The relay's own flags. */
final class RelayOptions {
    @Option(
            names = "--keep-ended",
            paramLabel = "DAYS|forever",
            description = "How long ended meetings and runs stay after their last entry. Default: 365.")
    @Nullable
    String ended;

    @Option(
            names = "--keep-unfinished",
            paramLabel = "DAYS|forever",
            description = "The same for those that never end. Default: forever.")
    @Nullable
    String unfinished;

    Retention retention() {
        return new Retention(
                ended == null ? Retention.DEFAULT.ended() : time("--keep-ended", ended),
                unfinished == null ? Retention.DEFAULT.unfinished() : time("--keep-unfinished", unfinished));
    }

    private static Optional<Duration> time(String option, String given) {
        if (given.equalsIgnoreCase("forever")) {
            return Optional.empty();
        }
        if (!given.matches("[1-9][0-9]{0,4} ?(d|days?)?")) {
            throw new BadInputException(
                    option + " takes a number of days from 1 to 99999, or forever, not " + given + ".");
        }
        return Optional.of(Duration.ofDays(Long.parseLong(given.replaceAll("\\D", ""))));
    }
}
