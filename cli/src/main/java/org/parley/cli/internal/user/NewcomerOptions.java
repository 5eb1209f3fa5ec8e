package org.parley.cli.internal.user;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.CodeNeededException;
import picocli.CommandLine.Option;

/** The flags that say who is registering. What is missing is asked for, if there is a terminal. */
public final class NewcomerOptions {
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

    @Option(
            names = "--code",
            paramLabel = "CODE",
            description = "The code that the server has mailed, if it confirms addresses.")
    @Nullable
    String code;

    public Client register(String link, Home home, Terminal terminal) {
        String shownName = orAsk(terminal, name, "--name", "Your name:");
        String address = orAsk(terminal, email, "--email", "Your e-mail address:");
        ClientSettings settings = home.settings(lock);
        if (code != null) {
            return Client.register(settings, link, shownName, address, code);
        }
        try {
            return Client.register(settings, link, shownName, address);
        } catch (CodeNeededException e) {
            String typed = terminal.ask(e.getMessage() + " Code:")
                    .orElseThrow(() -> new BadInputException(
                            "A code is on its way to " + address + ". Run this command again with --code CODE.", e));
            return Client.register(settings, link, shownName, address, typed);
        }
    }

    static String orAsk(Terminal terminal, @Nullable String given, String option, String question) {
        return Optional.ofNullable(given)
                .or(() -> terminal.ask(question))
                .orElseThrow(() -> new BadInputException(
                        option + " is missing. It is needed to register; see `parley register --help`."));
    }
}
