package org.parley.cli.internal;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import org.parley.cli.internal.demo.Demo;
import org.parley.cli.internal.demo.Sandbox;
import org.parley.cli.internal.terminal.KeyOptions;
import org.parley.cli.internal.terminal.ShutdownCleanup;
import org.parley.cli.internal.user.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Watch four sample users pick a meeting time through real servers on this machine.",
        footer = EXAMPLE + "demo --protocol sr-sb --cryptosystem paillier")
final class DemoCommand extends Subcommand implements Runnable {
    @Option(names = "--protocol", paramLabel = "P", description = "mr-sb (default), sr-sb, mr-rb or sr-rb.")
    String protocol = "mr-sb";

    @Option(names = "--gui", description = "Open the app instead, with sample friends who answer by themselves.")
    boolean gui;

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Override
    public void run() {
        Demo.check(protocol, keys.parameters());
        Sandbox sandbox = new Sandbox(terminal());
        try (ShutdownCleanup lifetime = ShutdownCleanup.closeAtExit(sandbox::close)) {
            if (gui) {
                GuiDemo.run(sandbox, terminal());
            } else {
                new Demo(sandbox, terminal(), protocol, keys.parameters()).run();
            }
        }
    }
}
