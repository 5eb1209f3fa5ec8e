package org.parley.cli.internal.user;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.List;
import org.parley.cli.internal.terminal.ProgressLine;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.wire.Refusal;
import picocli.CommandLine.Command;

@Command(
        name = "sync",
        description = "One visit: do all that can be done now, say what is left, and exit.",
        footer = EXAMPLE + "sync")
public final class SyncCommand extends Subcommand implements Runnable {
    @Override
    public void run() {
        try (Client client = home().open()) {
            if (!sync(client, home(), terminal())) {
                terminal().say("Nothing is left to do.");
            }
            IdentityCommand.promptForBackup(client, terminal());
        }
    }

    /** Syncs, says what is still open and what has been settled since, and tells whether there was anything to say. */
    static boolean sync(Client client, Home home, Terminal terminal) {
        ProgressLine progress = new ProgressLine(terminal);
        client.runs().watch(run -> run.progress().ifPresent(progress));
        client.meetings().watch(meeting -> meeting.progress().ifPresent(progress));
        Refusal failure = null;
        try {
            client.sync();
        } catch (Refusal e) {
            // What could be done has been done, and is still worth telling.
            failure = e;
        }
        AnnouncedEndings told = home.told();
        List<SyncNews.Item> news =
                SyncNews.of(client).stream().filter(told::isNew).toList();
        news.forEach(item -> terminal.say(item.line()));
        if (failure != null) {
            throw failure;
        }
        return !news.isEmpty();
    }
}
