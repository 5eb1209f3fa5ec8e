package org.parley.cli.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "register",
        description = "Make keys on this device and get a certificate for them.",
        footer = {"", "Example:", "  parley register --server parley://join/… --name Ada --email ada@example.org"})
final class RegisterCommand extends Subcommand implements Runnable {
    @Option(
            names = "--server",
            paramLabel = "LINK",
            description = "A server or meeting link, or a file that holds one.")
    @Nullable
    String link;

    @Option(names = "--name", paramLabel = "NAME", description = "The name that others see.")
    @Nullable
    String name;

    @Option(names = "--email", paramLabel = "EMAIL", description = "The address that others find you by.")
    @Nullable
    String email;

    @Option(
            names = "--lock",
            description = "Lock the vault with a passphrase, typed or taken from " + Home.PASSPHRASE + ".")
    boolean lock;

    @Override
    public void run() {
        String server = UserFiles.link(orAsk(link, "--server", "Link:"));
        String shownName = orAsk(name, "--name", "Your name:");
        String address = orAsk(email, "--email", "Your e-mail address:");
        try (Client client = Client.register(home().settings(lock), server, shownName, address)) {
            terminal()
                    .print("Registered as " + client.account().me() + " at "
                            + client.account().server() + ".");
        }
    }

    private String orAsk(@Nullable String given, String option, String question) {
        return Optional.ofNullable(given)
                .or(() -> terminal().ask(question))
                .orElseThrow(() -> new BadInputException(option + " is missing. See: parley register --help"));
    }
}
