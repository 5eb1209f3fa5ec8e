package org.parley.cli.internal;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import picocli.CommandLine.Option;

/** The flags that every server command has. */
final class ListenOptions {
    static final int RELAY_PORT = 7420;

    @Option(
            names = "--data",
            required = true,
            paramLabel = "DIR",
            description = "The folder for keys and the store. Made if missing.")
    Path data = Path.of("");

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port; 0 takes a free one. Default: 7420 for a relay, 7421 for a keyserver.")
    @Nullable
    Integer port;

    @Option(
            names = "--bind",
            paramLabel = "HOST",
            description = "The address to listen on. Default: loopback; 0.0.0.0 for all.")
    String host = "127.0.0.1";

    int port(int byDefault) {
        return port == null ? byDefault : port;
    }

    InetSocketAddress address(int number) {
        if (number < 0 || number > 65_535) {
            throw new BadInputException("A port must be from 0 to 65535, not " + number + ".");
        }
        InetSocketAddress address = new InetSocketAddress(host, number);
        if (address.isUnresolved()) {
            throw new BadInputException("--bind " + host + " is not an address that this machine knows.");
        }
        return address;
    }
}
