package org.parley.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.keyserver.internal.Keyserver;
import org.parley.wire.internal.Link;
import picocli.CommandLine.Option;

/** The keyserver's own flags. */
final class KeyserverOptions {
    @Option(
            names = "--public-host",
            paramLabel = "HOST",
            description = "The name that links give for this machine. Default: the bound address.")
    @Nullable
    String publicHost;

    @Option(
            names = "--pool",
            paramLabel = "N",
            description = "How many Paillier moduli of each size to keep ready. Default: 4.")
    int poolSize = 4;

    @Option(names = "--app-url", paramLabel = "URL", description = "Where invitations tell newcomers to get the app.")
    @Nullable
    String appUrl;

    @Option(names = "--allow-insecure-keys", description = "Deal 1024-bit Paillier keys too, which are insecure.")
    boolean allowInsecureKeys;

    Keyserver.Settings settings(Path data, InetSocketAddress bind) {
        if (publicHost == null && bind.getAddress().isAnyLocalAddress()) {
            throw new BadInputException("With --bind " + bind.getHostString()
                    + ", give --public-host: the name that users reach this machine by.");
        }
        if (poolSize < 0) {
            throw new BadInputException("--pool cannot be negative.");
        }
        new Plugins(data.resolve("plugins")).load();
        return new Keyserver.Settings(
                data,
                bind,
                Optional.ofNullable(publicHost),
                poolSize,
                allowInsecureKeys,
                Optional.ofNullable(appUrl),
                Clock.systemUTC());
    }

    static void save(Link link, Path file) {
        UserFiles.writePrivately(file, (link.text() + "\n").getBytes(UTF_8));
    }
}
