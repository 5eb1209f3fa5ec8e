package org.parley.cli.internal;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import org.parley.api.BadInputException;
import org.parley.cli.internal.demo.Demo;
import org.parley.cli.internal.demo.MeetingDemo;
import org.parley.cli.internal.demo.Sandbox;
import org.parley.cli.internal.demo.WebDemo;
import org.parley.cli.internal.terminal.KeyOptions;
import org.parley.cli.internal.terminal.ShutdownCleanup;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.meeting.Method;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Watch sample users pick a meeting time through real servers on this machine.",
        footer = EXAMPLE + "demo --protocol sr-sb --cryptosystem paillier")
final class DemoCommand extends Subcommand implements Runnable {
    @Option(
            names = "--protocol",
            paramLabel = "P",
            description = "mr-sb (default), sr-sb, mr-rb, sr-rb, or tally for a meeting as the apps make it.")
    String protocol = "mr-sb";

    @Option(names = "--gui", description = "Open the app instead, with sample friends who answer by themselves.")
    boolean gui;

    @Option(
            names = "--web",
            description = "Print and open a meeting's web link instead, with such friends. Runs until Ctrl-C.")
    boolean web;

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Override
    public void run() {
        if (gui && web) {
            throw new BadInputException("Give --gui or --web, not both.");
        }
        Demo.check(protocol, keys.parameters());
        Sandbox sandbox = new Sandbox(terminal());
        try (ShutdownCleanup lifetime = ShutdownCleanup.closeAtExit(sandbox::close)) {
            if (gui) {
                GuiDemo.run(sandbox, terminal());
            } else if (web) {
                WebDemo.start(sandbox, terminal());
                lifetime.await();
            } else if (protocol.equals(Method.TALLY)) {
                new MeetingDemo(sandbox, terminal()).run();
            } else {
                new Demo(sandbox, terminal(), protocol, keys.parameters()).run();
            }
        }
    }
}
