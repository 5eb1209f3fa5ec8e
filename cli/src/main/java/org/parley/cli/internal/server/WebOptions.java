package org.parley.cli.internal.server;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.server.spi.Proxies;
import org.parley.server.spi.WebListener;
import org.parley.wire.spi.WebUrl;
import picocli.CommandLine.Option;

/** The flags for the browser app. */
final class WebOptions {
    private static final int ABOVE_SERVE = 2;
    /** Servers that run apart have neighbouring ports, so theirs for browsers lie far from those. */
    private static final int ABOVE_ONE_SERVER = 1000;

    @Option(
            names = "--web",
            paramLabel = "[HOST:]PORT|off",
            description = "Serve the browser app over HTTP there. Default: loopback, at --port + 2 for serve;"
                    + " for a server alone, at --port + 1000 once --web-url is set.")
    @Nullable
    String listen;

    @Option(
            names = "--web-url",
            paramLabel = "URL",
            description =
                    "The HTTPS address that leads to --web, which links then give. Default: on loopback, that of --web.")
    @Nullable
    String url;

    @Option(
            names = "--web-proxy",
            split = ",",
            paramLabel = "ADDRESS[/BITS]",
            description = "A proxy in front of --web whose X-Forwarded-For is believed. Default: none.")
    List<String> proxies = new ArrayList<>();

    /** Whether the operator has asked for the browser app, rather than left it to the default. */
    boolean isAskedFor() {
        return listen != null || url != null;
    }

    Optional<WebListener.Settings> forServe(int port) {
        return settings(port, ABOVE_SERVE);
    }

    /** Servers that run apart serve browsers only through a proxy, which takes the operator's doing. */
    Optional<WebListener.Settings> forOneServer(int port) {
        Optional<WebListener.Settings> settings = isAskedFor() ? settings(port, ABOVE_ONE_SERVER) : Optional.empty();
        if (settings.isPresent() && url == null) {
            throw new BadInputException(
                    "With web, a server that runs alone needs web-url: the address of the proxy in front of the keyserver and the relays.");
        }
        return settings;
    }

    private Optional<WebListener.Settings> settings(int port, int above) {
        if (listen != null && listen.strip().equalsIgnoreCase("off")) {
            return Optional.empty();
        }
        if (!isAskedFor() && port + above > 65_535) {
            return Optional.empty();
        }
        InetSocketAddress bind = listen == null || listen.equals("0")
                ? ListenOptions.address("--web", "127.0.0.1", port == 0 || listen != null ? 0 : port + above)
                : ServerCommand.pageAddress("--web", listen);
        return Optional.of(
                new WebListener.Settings(bind, Optional.ofNullable(url).map(WebUrl::parse), Proxies.parse(proxies)));
    }
}
