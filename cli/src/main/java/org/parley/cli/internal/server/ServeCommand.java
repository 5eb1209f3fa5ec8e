package org.parley.cli.internal.server;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.Optional;
import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.keyserver.spi.Keyserver;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.StartedParts;
import org.parley.server.spi.WebListener;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description =
                "Run a relay on port N and a keyserver on N+1, with the browser app on N+2. Writes DIR/server.link and DIR/web.link for users.",
        footer = EXAMPLE + "serve --data /var/lib/parley --bind 0.0.0.0 --public-host parley.example.org")
public final class ServeCommand extends ServerCommand {
    @Mixin
    KeyserverOptions keyserver = new KeyserverOptions();

    @Mixin
    AdmissionOptions admission = new AdmissionOptions();

    @Mixin
    MongoOptions mongo = new MongoOptions();

    @Mixin
    RelayOptions relay = new RelayOptions();

    @Override
    Function<StartedParts, String> prepare(ServerContext site) {
        int port = listen.port(ListenOptions.RELAY_PORT);
        if (KeyserverAdmin.isIn(data.folder) || RelayAdmin.isIn(StoreLocation.in(data.folder))) {
            throw new BadInputException(
                    data.folder
                            + " holds the data of a server that ran alone. For `serve`, move a keyserver's files into its folder keyserver, and a relay's into relay.");
        }
        DataLayout layout = DataLayout.both(data.folder);
        Relay.Settings relaySettings = new Relay.Settings(
                new StoreLocation(layout.relay(), mongo.mongo()),
                listen.address(port),
                Optional.empty(),
                relay.retention(),
                site);
        Keyserver.Settings keys = keyserver.settings(
                layout.keyserver(), listen.address(port == 0 ? 0 : port + 1), 1, admission.admission(), site);
        Optional<WebListener.Settings> browsers = web.forServe(port);
        return parts -> {
            Installation servers = parts.add(Installation.start(keys, relaySettings));
            Optional<WebUrl> url = browsers.flatMap(settings -> serveWeb(servers, settings));
            if (url.isEmpty()) {
                servers.announceNoWeb();
            }
            Link link = servers.link();
            layout.writeLinksForUsers(link, url);
            return "Relay at " + link.relays().get(0) + ", keyserver at " + link.keyserver()
                    + ". Give users the link in " + layout.serverLink() + "." + aboutWeb(layout, link, url);
        };
    }

    /** A port that the operator has not chosen may be in use, which must not keep the apps from their servers. */
    private Optional<WebUrl> serveWeb(Installation servers, WebListener.Settings settings) {
        try {
            return servers.serveWeb(settings);
        } catch (Refusal e) {
            if (web.isAskedFor()) {
                throw e;
            }
            LoggerFactory.getLogger(ServeCommand.class)
                    .atWarn()
                    .addKeyValue("cause", e.getMessage())
                    .log("The browser app is off until web is set");
            return Optional.empty();
        }
    }
}
