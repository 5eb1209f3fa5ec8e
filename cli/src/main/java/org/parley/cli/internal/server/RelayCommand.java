package org.parley.cli.internal.server;

import static java.util.Objects.requireNonNull;
import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.client.account.spi.TypedValues;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.StoreLocation;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.StartedParts;
import org.parley.server.spi.WebListener;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "relay",
        description = "Run a relay alone. Any number can share a MongoDB replica set.",
        footer = EXAMPLE + "relay --data relay --enrol relay.link --mongo mongodb://127.0.0.1/parley")
public final class RelayCommand extends ServerCommand {
    @Mixin
    MongoOptions mongo = new MongoOptions();

    @Mixin
    RelayOptions options = new RelayOptions();

    @Option(
            names = "--enrol",
            paramLabel = "FILE",
            description = "The keyserver's relay.link, by which the relay gets its certificate at its first start.")
    @Nullable
    String enrolment;

    @Option(
            names = "--keyserver",
            paramLabel = "HOST:PORT",
            description = "Where this relay reaches the keyserver, if not at the link's address.")
    @Nullable
    String keyserver;

    @Override
    Function<StartedParts, String> prepare(ServerContext site) {
        InetSocketAddress bind = listen.address(listen.port(ListenOptions.RELAY_PORT));
        Relay.Settings settings = new Relay.Settings(
                new StoreLocation(DataLayout.foundIn(data.folder).relay(), mongo.mongo()),
                bind,
                link(),
                options.retention(),
                site);
        Optional<WebListener.Settings> browsers = web.forOneServer(bind.getPort());
        return parts -> {
            Optional<WebListener> listener = browsers.map(where -> parts.add(WebListener.start(where, site)));
            Relay relay = parts.add(Relay.start(settings));
            listener.ifPresent(relay::serveOn);
            return "Relay at " + new Address(bind.getHostString(), relay.port()) + ".";
        };
    }

    private Optional<Link> link() {
        if (enrolment == null) {
            if (keyserver != null) {
                throw new BadInputException("With keyserver, set enrol too.");
            }
            return Optional.empty();
        }
        boolean isLink = enrolment.contains("://");
        if (isLink) {
            ServerSettings.requireNotTyped(requireNonNull(spec), "--enrol", "a file");
        }
        Link link = TypedValues.link(isLink ? enrolment : UserFiles.secret(Path.of(enrolment)));
        return Optional.of(keyserver == null ? link : link.at(address("--keyserver", keyserver)));
    }
}
