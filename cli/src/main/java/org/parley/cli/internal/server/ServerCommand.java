package org.parley.cli.internal.server;

import static java.util.stream.Collectors.joining;

import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.Logs;
import org.parley.cli.internal.terminal.ShutdownCleanup;
import org.parley.cli.internal.user.Subcommand;
import org.parley.server.spi.Limit;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.StartedParts;
import org.parley.server.spi.StatusPages;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that run servers share: settings, limits, the log, the status pages, and stopping. */
abstract class ServerCommand extends Subcommand implements Runnable {
    private static final long MAX_LIMIT = 1_000_000_000;

    @Mixin
    DataOptions data = new DataOptions();

    @Mixin
    ListenOptions listen = new ListenOptions();

    @Mixin
    WebOptions web = new WebOptions();

    @Option(
            names = "--status",
            paramLabel = "[HOST:]PORT",
            description = "Serve /health, /ready and /metrics over HTTP there. Default host: loopback.")
    @Nullable
    String status;

    @Option(
            names = "--limit",
            split = ",",
            paramLabel = "NAME=N",
            description = "Change a limit, such as storage-mib=8192. An unknown name lists them.")
    Map<String, Long> limits = new LinkedHashMap<>();

    @Option(names = "--log-format", paramLabel = "text|json", description = "Default: text.")
    Logs.Format logFormat = Logs.Format.TEXT;

    @Option(names = "--log-level", paramLabel = "LEVEL", description = "error, warn, info or debug. Default: info.")
    Logs.Detail logLevel = Logs.Detail.INFO;

    /** Checks all settings, and returns what starts the servers as {@code Parts} and says where they are. */
    abstract Function<StartedParts, String> prepare(ServerContext site);

    @Override
    public final void run() {
        ServerContext site = new ServerContext(Clock.systemUTC(), changedLimits(), new Monitor());
        Optional<InetSocketAddress> pages = Optional.ofNullable(status).map(given -> pageAddress("--status", given));
        Function<StartedParts, String> servers = checked(() -> prepare(site));
        Logs.set(logFormat, logLevel);
        Logger log = LoggerFactory.getLogger(ServerCommand.class);
        StartedParts.assemble(parts -> {
            pages.ifPresent(bind -> parts.add(StatusPages.start(site.monitor(), bind)));
            String whereabouts = servers.apply(parts);
            Runnable stop = () -> {
                log.info("Stopping");
                parts.close();
                log.info("Stopped");
            };
            try (ShutdownCleanup lifetime = ShutdownCleanup.closeAtExit(stop)) {
                if (logFormat == Logs.Format.JSON) {
                    log.info(whereabouts);
                } else {
                    terminal().say(whereabouts);
                }
                lifetime.await();
            }
            return parts;
        });
    }

    /** A sentence to append on the browser app, if there is one. Its link holds a secret, so only a screen gets that, and no log. */
    String aboutWeb(DataLayout layout, Link link, Optional<WebUrl> url) {
        boolean onScreen = terminal().isInteractive() && logFormat == Logs.Format.TEXT;
        return url.map(web -> " The browser app is at " + web + "/, and its link is in " + layout.webLink()
                        + (onScreen ? ": " + link.textAt(web) : "."))
                .orElse("");
    }

    /** A refusal that comes before anything has started is about a setting. */
    static <T> T checked(Supplier<T> settings) {
        try {
            return settings.get();
        } catch (Refusal e) {
            throw new BadInputException(e.getMessage(), e);
        }
    }

    static Address address(String option, String text) {
        try {
            return Address.parse(text);
        } catch (Refusal e) {
            throw new BadInputException(option + " " + text + ": " + e.getMessage(), e);
        }
    }

    /** Reads {@code [HOST:]PORT}. */
    static InetSocketAddress pageAddress(String option, String given) {
        Address address = address(option, given.matches("[0-9]+") ? "127.0.0.1:" + given : given);
        return ListenOptions.address(option, address.host(), address.port());
    }

    private Map<Limit, Long> changedLimits() {
        Map<Limit, Long> changed = new EnumMap<>(Limit.class);
        limits.forEach((name, value) -> {
            Limit limit = Stream.of(Limit.values())
                    .filter(known -> known.label().equals(name.strip()))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("There is no limit " + name.strip() + ". There are "
                            + Stream.of(Limit.values()).map(Limit::label).collect(joining(", ")) + "."));
            if (value < 1 || value > MAX_LIMIT) {
                throw new BadInputException("The limit " + limit.label() + " must be from 1 to " + MAX_LIMIT + ".");
            }
            changed.put(limit, value);
        });
        return changed;
    }
}
