package org.parley.cli.internal;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Watch four sample users pick a meeting time through real servers on this machine.",
        footer = {"", "Example:", "  parley demo --protocol sr-sb --cryptosystem paillier"})
final class DemoCommand extends Subcommand implements Runnable {
    @Option(names = "--protocol", paramLabel = "P", description = "mr-sb (default), sr-sb, mr-rb or sr-rb.")
    String protocol = "mr-sb";

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Override
    public void run() {
        Demo demo = new Demo(terminal(), protocol, keys.parameters());
        try (Lifetime lifetime = Lifetime.closeAtExit(demo::close)) {
            demo.run();
        }
    }
}
