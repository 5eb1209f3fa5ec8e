package org.parley.cli.internal;

import static org.parley.cli.internal.Words.EXAMPLE;

import java.util.Optional;
import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.keyserver.internal.Keyserver;
import org.parley.keyserver.internal.KeyserverAdmin;
import org.parley.relay.internal.Place;
import org.parley.relay.internal.Relay;
import org.parley.relay.internal.RelayAdmin;
import org.parley.server.internal.Parts;
import org.parley.server.internal.Site;
import org.parley.wire.internal.Link;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Run a relay on port N and a keyserver on N+1, and write DIR/server.link for users.",
        footer = EXAMPLE + "serve --data /var/lib/parley --bind 0.0.0.0 --public-host parley.example.org")
final class ServeCommand extends ServerCommand {
    @Mixin
    KeyserverOptions keyserver = new KeyserverOptions();

    @Mixin
    AdmissionOptions admission = new AdmissionOptions();

    @Mixin
    MongoOptions mongo = new MongoOptions();

    @Mixin
    RelayOptions relay = new RelayOptions();

    @Override
    Function<Parts, String> prepare(Site site) {
        int port = listen.port(ListenOptions.RELAY_PORT);
        if (KeyserverAdmin.isIn(data.folder) || RelayAdmin.isIn(Place.in(data.folder))) {
            throw new BadInputException(
                    data.folder
                            + " holds the data of a server that ran alone. For `serve`, move a keyserver's files into its folder keyserver, and a relay's into relay.");
        }
        Layout layout = Layout.both(data.folder);
        Relay.Settings relaySettings = new Relay.Settings(
                new Place(layout.relay(), mongo.mongo()),
                listen.address(port),
                Optional.empty(),
                relay.retention(),
                site);
        Keyserver.Settings keys = keyserver.settings(
                layout.keyserver(), listen.address(port == 0 ? 0 : port + 1), 1, admission.admission(), site);
        return parts -> {
            Link link = parts.add(Installation.start(keys, relaySettings)).link();
            UserFiles.writeLink(layout.serverLink(), link);
            return "Relay at " + link.relays().get(0) + ", keyserver at " + link.keyserver()
                    + ". Give users the link in " + layout.serverLink() + ".";
        };
    }
}
