package org.parley.cli.internal.user;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import org.jspecify.annotations.Nullable;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.client.Client;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "register",
        description =
                "Make keys on this device and get a certificate for them. A meeting's link also joins that meeting.",
        footer = EXAMPLE + "register --server parley://join/… --name Ada --email ada@example.org")
public final class RegisterCommand extends Subcommand implements Runnable {
    @Option(
            names = "--server",
            paramLabel = "LINK",
            description = "A server or meeting link, or a file that holds one.")
    @Nullable
    String link;

    @Mixin
    NewcomerOptions newcomer = new NewcomerOptions();

    @Override
    public void run() {
        String server = UserFiles.link(NewcomerOptions.orAsk(terminal(), link, "--server", "Link:"));
        try (Client client = newcomer.register(server, home(), terminal())) {
            terminal()
                    .print("Registered as " + client.account().me() + " at "
                            + client.account().server() + ".");
            home().warnIfKeyIsInFolder();
            syncAfterChange(client);
        }
    }
}
