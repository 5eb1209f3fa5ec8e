package org.parley.cli.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.parley.client.Client;
import org.parley.wire.internal.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Spec;

/** What every command below the root can reach. */
abstract class Subcommand {
    @Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    final Terminal terminal() {
        return root().terminal();
    }

    final Home home() {
        return root().home();
    }

    /** Runs a command that only reads: it fetches the news, or says that it shows what was known before. */
    final void look(Consumer<Client> command) {
        try (Client client = home().open()) {
            try {
                client.refresh();
            } catch (Refusal e) {
                if (!e.isTemporary()) {
                    throw e;
                }
                terminal().say(e.getMessage() + " Showing what was known before.");
            }
            command.accept(client);
        }
    }

    /** Runs a command that changes something, and ends with what {@code sync} does. */
    final void change(Consumer<Client> command) {
        try (Client client = home().open()) {
            command.accept(client);
            try {
                SyncCommand.sync(client, terminal());
            } catch (Refusal e) {
                if (!e.isTemporary()) {
                    throw e;
                }
                // The change itself stands. Failing here would invite the user to make it twice.
                terminal().say(e.getMessage() + " Run `parley sync` when it is back.");
            }
        }
    }

    private ParleyCommand root() {
        return (ParleyCommand) requireNonNull(spec).root().userObject();
    }
}
