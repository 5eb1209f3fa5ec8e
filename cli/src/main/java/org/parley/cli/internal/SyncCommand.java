package org.parley.cli.internal;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import picocli.CommandLine.Command;

@Command(
        name = "sync",
        description = "One visit: do all that can be done now, say what is left, and exit.",
        footer = {"", "Example:", "  parley sync"})
final class SyncCommand extends Subcommand implements Runnable {
    @Override
    public void run() {
        try (Client client = home().open()) {
            if (!sync(client, terminal())) {
                terminal().say("Nothing is left to do.");
            }
        }
    }

    /** Syncs, says what has ended just now and what is still open, and tells whether there was anything to say. */
    static boolean sync(Client client, Terminal terminal) {
        Set<String> endedBefore = client.runs().list().stream()
                .filter(run -> run.state().hasEnded())
                .map(RunStatus::id)
                .collect(toSet());
        ProgressLine progress = new ProgressLine(terminal);
        client.runs().watch(run -> run.progress().ifPresent(progress));
        client.sync();

        List<String> news = new ArrayList<>(client.unreadable());
        client.runs().list().stream()
                .filter(run -> !endedBefore.contains(run.id()))
                .map(RunText::news)
                .forEach(news::add);
        news.forEach(terminal::say);
        return !news.isEmpty();
    }
}
