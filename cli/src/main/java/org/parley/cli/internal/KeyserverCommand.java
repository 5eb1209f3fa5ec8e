package org.parley.cli.internal;

import java.util.ArrayList;
import java.util.List;
import org.parley.api.BadInputException;
import org.parley.keyserver.internal.Keyserver;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Link;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "keyserver",
        description = "Run a keyserver alone. Writes DIR/server.link for users and DIR/relay.link for relays.",
        footer = {"", "Example:", "  parley keyserver --data keys --relay relay.example.org:7420"})
final class KeyserverCommand extends Subcommand implements Runnable {
    @Mixin
    ListenOptions listen = new ListenOptions();

    @Mixin
    KeyserverOptions options = new KeyserverOptions();

    @Option(
            names = "--relay",
            required = true,
            paramLabel = "HOST:PORT",
            description = "Where users reach a relay. Repeat it for several.")
    List<String> relays = new ArrayList<>();

    @Override
    public void run() {
        List<Address> addresses = relays.stream().map(KeyserverCommand::address).toList();
        Keyserver keyserver = Keyserver.start(
                options.settings(listen.data, listen.address(listen.port(ListenOptions.RELAY_PORT + 1))));
        try (Lifetime lifetime = Lifetime.closeAtExit(keyserver::close)) {
            Link link = keyserver.announce(addresses);
            KeyserverOptions.save(keyserver.enrolmentLink(), listen.data.resolve("relay.link"));
            KeyserverOptions.save(link, listen.data.resolve("server.link"));
            terminal()
                    .say("Keyserver at " + link.keyserver() + ". From " + listen.data
                            + ", give server.link to users and relay.link to the relays' operator.");
            lifetime.await();
        }
    }

    private static Address address(String text) {
        try {
            return Address.parse(text);
        } catch (Refusal e) {
            throw new BadInputException("--relay " + text + ": " + e.getMessage(), e);
        }
    }
}
