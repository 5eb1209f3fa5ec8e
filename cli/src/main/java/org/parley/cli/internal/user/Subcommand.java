package org.parley.cli.internal.user;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.FailureText;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.MeetingText;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.account.spi.Offline;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.wire.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Spec;

/** What every command below the root can reach. */
public abstract class Subcommand {
    @Spec
    public CommandLine.Model.@Nullable CommandSpec spec;

    protected final Terminal terminal() {
        return root().terminal();
    }

    protected final Home home() {
        return root().home();
    }

    /** Runs a command that only reads: it fetches the news, or says that it shows what was known before. */
    protected final void look(Consumer<Client> command) {
        try (Client client = home().open()) {
            try {
                unlessOffline(client::refresh, "Showing what was known before.");
            } catch (UncheckedIOException e) {
                terminal().say(FailureText.of(e) + " Showing what was known before.");
            }
            command.accept(client);
        }
    }

    /** Runs a command that changes something, and ends with what {@code sync} does. */
    protected final void change(Consumer<Client> command) {
        try (Client client = home().open()) {
            command.accept(client);
            syncAfterChange(client);
        }
    }

    /** Like {@link #change}, for a meeting. With {@code --json} it prints the meeting as it is after the sync. */
    protected final void changeMeeting(JsonOption json, Function<Meetings, Meeting> command) {
        changeMeetingAs(json, client -> command.apply(client.meetings()));
    }

    /** Like {@link #changeMeeting}, for a command that needs more of the client. */
    protected final void changeMeetingAs(JsonOption json, Function<Client, Meeting> command) {
        try (Client client = home().open()) {
            boolean online = Offline.tolerating(client::refresh);
            String id = command.apply(client).id();
            if (online) {
                syncAfterChange(client);
            } else {
                terminal()
                        .say("The relay cannot be reached. "
                                + MeetingText.news(client.meetings().get(id)));
            }
            json.print(terminal(), MeetingText.json(client.meetings().get(id)), () -> {});
        }
    }

    /** The change itself stands, so a relay that is away is no failure: that would invite the user to make it twice. */
    protected final void syncAfterChange(Client client) {
        unlessOffline(() -> SyncCommand.sync(client, home(), terminal()), "Run `parley sync` when it is back.");
        IdentityCommand.promptForBackup(client, terminal());
    }

    /** Asks, where there is a terminal to ask at. A script has said what it wants by its arguments. */
    protected final void confirm(String question) {
        if (terminal().isInteractive()
                && !terminal()
                        .ask(question + " [y/N]")
                        .orElse("")
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .startsWith("y")) {
            throw new BadInputException("Nothing was changed.");
        }
    }

    /** Says whom an action calls back, and then asks. Without a warning it does neither. */
    protected final void warnAndConfirm(Optional<String> warning) {
        warning.ifPresent(text -> {
            terminal().say(text);
            confirm("Go on?");
        });
    }

    private void unlessOffline(Runnable work, String advice) {
        try {
            work.run();
        } catch (Refusal e) {
            if (!e.isTemporary()) {
                throw e;
            }
            terminal().say(e.getMessage() + " " + advice);
        }
    }

    private ParleyCommand root() {
        return (ParleyCommand) requireNonNull(spec).root().userObject();
    }
}
