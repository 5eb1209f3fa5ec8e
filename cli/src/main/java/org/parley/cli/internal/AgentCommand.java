package org.parley.cli.internal;

import static org.parley.cli.internal.Words.EXAMPLE;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.client.Client;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.RunStatus;
import picocli.CommandLine.Command;

@Command(
        name = "agent",
        description = "Stay online and take your turns as they come, until stopped.",
        footer = EXAMPLE + "agent")
final class AgentCommand extends Subcommand implements Runnable {
    private final Map<String, String> lastSaid = new ConcurrentHashMap<>();

    @Override
    public void run() {
        Client client = home().open();

        ProgressLine progress = new ProgressLine(terminal());
        client.runs().watch(run -> {
            run.progress().ifPresent(progress);
            if (run.state() != RunStatus.State.YOUR_TURN) {
                sayIfNew(News.of(run));
            }
        });
        client.meetings().watch(meeting -> {
            meeting.progress().ifPresent(progress);
            if (meeting.task() != Meeting.Task.CONNECT) {
                sayIfNew(News.of(meeting));
            }
        });
        client.friends().watch(friends -> News.of(friends).forEach(this::sayIfNew));
        client.chats().watch(chat -> News.of(chat).ifPresent(this::sayIfNew));
        client.stayOnline(trouble -> sayIfNew(new News.Item(
                "connection",
                trouble.map(e -> e.getMessage() + " Trying again.")
                        .orElse("Online as " + client.account().me() + "."),
                false)));
        Lifetime.closeAtExit(client::close).await();
    }

    private void sayIfNew(News.Item item) {
        if (!item.line().equals(lastSaid.put(item.subject(), item.line()))
                && home().told().isNew(item)) {
            terminal().say(item.line());
        }
    }
}
