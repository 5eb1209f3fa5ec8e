package org.parley.cli.internal.server;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import picocli.CommandLine.Option;

/** The flags that say where a server listens. */
final class ListenOptions {
    static final int RELAY_PORT = 7420;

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
        return address("--bind", host, number);
    }

    static InetSocketAddress address(String option, String host, int port) {
        if (port < 0 || port > 65_535) {
            throw new BadInputException("A port must be from 0 to 65535, not " + port + ".");
        }
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new BadInputException(option + " " + host + " is not an address that this machine knows.");
        }
        return address;
    }
}
