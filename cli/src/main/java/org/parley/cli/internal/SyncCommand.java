package org.parley.cli.internal;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import org.parley.client.Client;
import picocli.CommandLine.Command;

@Command(
        name = "sync",
        description = "One visit: do all that can be done now, say what is left, and exit.",
        footer = {"", "Example:", "  parley sync"})
final class SyncCommand extends Subcommand implements Runnable {
    @Override
    public void run() {
        try (Client client = home().open()) {
            if (!sync(client, settledIn(client), terminal())) {
                terminal().say("Nothing is left to do.");
            }
        }
    }

    static Set<News.Item> settledIn(Client client) {
        return News.of(client).stream().filter(News.Item::settled).collect(toSet());
    }

    /** Syncs, says what is still open and what has been settled since, and tells whether there was anything to say. */
    static boolean sync(Client client, Set<News.Item> settledBefore, Terminal terminal) {
        ProgressLine progress = new ProgressLine(terminal);
        client.runs().watch(run -> run.progress().ifPresent(progress));
        client.meetings().watch(meeting -> meeting.progress().ifPresent(progress));
        client.sync();

        List<News.Item> news = News.of(client).stream()
                .filter(item -> !settledBefore.contains(item))
                .toList();
        news.forEach(item -> terminal.say(item.line()));
        return !news.isEmpty();
    }
}
