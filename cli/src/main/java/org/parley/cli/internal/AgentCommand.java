package org.parley.cli.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import picocli.CommandLine.Command;

@Command(
        name = "agent",
        description = "Stay online and take your turns as they come, until stopped.",
        footer = {"", "Example:", "  parley agent"})
final class AgentCommand extends Subcommand implements Runnable {
    private final Map<String, String> lastSaid = new ConcurrentHashMap<>();

    @Override
    public void run() {
        Client client = home().open();
        client.runs().list().stream()
                .filter(run -> run.state().hasEnded())
                .forEach(run -> lastSaid.put(run.id(), RunText.news(run)));
        ProgressLine progress = new ProgressLine(terminal());
        client.runs().watch(run -> {
            run.progress().ifPresent(progress);
            if (run.state() != RunStatus.State.YOUR_TURN) {
                sayIfNew(run.id(), RunText.news(run));
            }
        });
        client.stayOnline(trouble -> sayIfNew(
                "connection",
                trouble.map(e -> e.getMessage() + " Trying again.")
                        .orElse("Online as " + client.account().me() + ".")));
        Lifetime.closeAtExit(client::close).await();
    }

    private void sayIfNew(String subject, String line) {
        if (!line.equals(lastSaid.put(subject, line))) {
            terminal().say(line);
        }
    }
}
