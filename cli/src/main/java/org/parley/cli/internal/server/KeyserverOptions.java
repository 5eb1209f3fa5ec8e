package org.parley.cli.internal.server;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.Plugins;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Keyserver;
import org.parley.server.spi.ServerContext;
import picocli.CommandLine.Mixin;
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
            names = "--public-port",
            paramLabel = "N",
            description = "The port that links give in place of --port, where it is forwarded.")
    @Nullable
    Integer publicPort;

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

    @Mixin
    MeetingMailOptions mail = new MeetingMailOptions();

    /** {@code above} is how far the keyserver's port lies above the one that the flags give. */
    Keyserver.Settings settings(Path data, InetSocketAddress bind, int above, Admission admission, ServerContext site) {
        if (publicHost == null && bind.getAddress().isAnyLocalAddress()) {
            throw new BadInputException("With --bind " + bind.getHostString()
                    + ", give --public-host: the name that users reach this machine by.");
        }
        if (publicPort != null && (publicPort < 1 || publicPort + above > 65_535)) {
            throw new BadInputException("--public-port must be from 1 to " + (65_535 - above) + ".");
        }
        if (publicHost != null
                && !publicHost.matches("[A-Za-z0-9._-]{1,253}|\\[?[0-9A-Fa-f]*(:[0-9A-Fa-f.]*){2,7}]?")) {
            throw new BadInputException(
                    "--public-host takes a host name or an IP address, without a scheme or a port.");
        }
        if (poolSize < 0) {
            throw new BadInputException("--pool cannot be negative.");
        }
        new Plugins(data.resolve("plugins")).load();
        return mail.addTo(new Keyserver.Settings(
                data,
                bind,
                Optional.ofNullable(publicHost),
                publicPort == null ? OptionalInt.empty() : OptionalInt.of(publicPort + above),
                poolSize,
                allowInsecureKeys,
                Optional.ofNullable(appUrl),
                admission,
                site));
    }
}
