package org.parley.cli.internal;

import static org.parley.cli.internal.Words.EXAMPLE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.parley.keyserver.internal.Keyserver;
import org.parley.server.internal.Parts;
import org.parley.server.internal.Site;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Link;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "keyserver",
        description = "Run a keyserver alone. Writes DIR/server.link for users and DIR/relay.link for relays.",
        footer = EXAMPLE + "keyserver --data keys --relay relay.example.org:7420")
final class KeyserverCommand extends ServerCommand {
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
    Function<Parts, String> prepare(Site site) {
        List<Address> addresses =
                relays.stream().map(text -> address("--relay", text)).toList();
        Layout layout = Layout.foundIn(data.folder);
        Keyserver.Settings settings = options.settings(
                layout.keyserver(),
                listen.address(listen.port(ListenOptions.RELAY_PORT + 1)),
                0,
                admission.admission(),
                site);
        return parts -> {
            Keyserver keyserver = parts.add(Keyserver.start(settings));
            Link link = keyserver.announce(addresses);

            UserFiles.writeLink(layout.relayLink(), keyserver.enrolmentLink());
            UserFiles.writeLink(layout.serverLink(), link);
            return "Keyserver at " + link.keyserver() + ". From " + data.folder
                    + ", give server.link to users and relay.link to the relays' operator.";
        };
    }
}
