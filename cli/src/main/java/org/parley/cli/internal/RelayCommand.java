package org.parley.cli.internal;

import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.client.account.internal.Session;
import org.parley.relay.internal.Relay;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Link;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "relay",
        description = "Run a relay alone.",
        footer = {"", "Example:", "  parley relay --data relay --enrol relay.link --mongo mongodb://127.0.0.1/parley"})
final class RelayCommand extends Subcommand implements Runnable {
    @Mixin
    ListenOptions listen = new ListenOptions();

    @Mixin
    MongoOption mongo = new MongoOption();

    @Option(
            names = "--enrol",
            paramLabel = "FILE",
            description = "The keyserver's relay.link, by which the relay gets its certificate at its first start.")
    @Nullable
    String enrolment;

    @Override
    public void run() {
        InetSocketAddress bind = listen.address(listen.port(ListenOptions.RELAY_PORT));
        Optional<Link> link =
                Optional.ofNullable(enrolment).map(UserFiles::link).map(Session::link);
        Relay relay =
                Relay.start(new Relay.Settings(listen.data, bind, mongo.uri(terminal()), link, Clock.systemUTC()));
        try (Lifetime lifetime = Lifetime.closeAtExit(relay::close)) {
            terminal().say("Relay at " + new Address(bind.getHostString(), relay.port()) + ".");
            lifetime.await();
        }
    }
}
