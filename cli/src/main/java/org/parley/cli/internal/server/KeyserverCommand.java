package org.parley.cli.internal.server;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.keyserver.spi.Keyserver;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.StartedParts;
import org.parley.server.spi.WebListener;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "keyserver",
        description = "Run a keyserver alone. Writes DIR/server.link for users and DIR/relay.link for relays.",
        footer = EXAMPLE + "keyserver --data keys --relay relay.example.org:7420")
public final class KeyserverCommand extends ServerCommand {
    @Mixin
    KeyserverOptions options = new KeyserverOptions();

    @Mixin
    AdmissionOptions admission = new AdmissionOptions();

    @Option(
            names = "--relay",
            required = true,
            split = ",",
            paramLabel = "HOST:PORT",
            description = "Where users reach a relay. Repeat it for several.")
    List<String> relays = new ArrayList<>();

    @Override
    Function<StartedParts, String> prepare(ServerContext site) {
        List<Address> addresses =
                relays.stream().map(text -> address("--relay", text)).toList();
        DataLayout layout = DataLayout.foundIn(data.folder);
        Keyserver.Settings settings = options.settings(
                layout.keyserver(),
                listen.address(listen.port(ListenOptions.RELAY_PORT + 1)),
                0,
                admission.admission(),
                site);
        Optional<WebListener.Settings> browsers =
                web.forOneServer(settings.bind().getPort());
        return parts -> {
            Optional<WebListener> listener = browsers.map(where -> parts.add(WebListener.start(where, site)));
            Keyserver keyserver = parts.add(Keyserver.start(settings));
            Link link = keyserver.announce(addresses);
            listener.ifPresent(started -> WebPage.serve(started, keyserver, settings, link));
            Optional<WebUrl> url = listener.map(WebListener::url);
            keyserver.announceWeb(url);

            UserFiles.writeLink(layout.relayLink(), keyserver.enrolmentLink());
            layout.writeLinksForUsers(link, url);
            return "Keyserver at " + link.keyserver() + ". From " + data.folder
                    + ", give server.link to users and relay.link to the relays' operator."
                    + aboutWeb(layout, link, url);
        };
    }
}
