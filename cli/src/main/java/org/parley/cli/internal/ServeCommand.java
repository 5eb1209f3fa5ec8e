package org.parley.cli.internal;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.parley.wire.internal.Link;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Run a relay on port N and a keyserver on N+1, and write DIR/server.link for users.",
        footer = {
            "",
            "Example:",
            "  parley serve --data /var/lib/parley --bind 0.0.0.0 --public-host parley.example.org"
        })
final class ServeCommand extends Subcommand implements Runnable {
    @Mixin
    ListenOptions listen = new ListenOptions();

    @Mixin
    KeyserverOptions keyserver = new KeyserverOptions();

    @Mixin
    MongoOption mongo = new MongoOption();

    @Override
    public void run() {
        int port = listen.port(ListenOptions.RELAY_PORT);
        InetSocketAddress relayBind = listen.address(port);
        Installation installation = Installation.start(
                keyserver.settings(listen.data.resolve("keyserver"), listen.address(port == 0 ? 0 : port + 1)),
                listen.data.resolve("relay"),
                relayBind,
                mongo.uri(terminal()));
        try (Lifetime lifetime = Lifetime.closeAtExit(installation::close)) {
            Link link = installation.link();
            Path file = listen.data.resolve("server.link");
            KeyserverOptions.save(link, file);
            terminal()
                    .say("Relay at " + link.relays().get(0) + ", keyserver at " + link.keyserver()
                            + ". Give users the link in " + file + ".");
            lifetime.await();
        }
    }
}
