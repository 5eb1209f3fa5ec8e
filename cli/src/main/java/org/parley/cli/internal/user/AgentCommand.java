package org.parley.cli.internal.user;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.cli.internal.terminal.ProgressLine;
import org.parley.cli.internal.terminal.ShutdownCleanup;
import org.parley.client.Client;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.RunStatus;
import picocli.CommandLine.Command;

@Command(
        name = "agent",
        description = "Stay online and take your turns as they come, until stopped.",
        footer = EXAMPLE + "agent")
public final class AgentCommand extends Subcommand implements Runnable {
    private final Map<String, String> lastSaid = new ConcurrentHashMap<>();

    @Override
    public void run() {
        Client client = home().open();

        ProgressLine progress = new ProgressLine(terminal());
        client.runs().watch(run -> {
            run.progress().ifPresent(progress);
            if (run.state() != RunStatus.State.YOUR_TURN) {
                sayIfNew(SyncNews.of(run));
            }
        });
        client.meetings().watch(meeting -> {
            meeting.progress().ifPresent(progress);
            if (meeting.task() != Meeting.Task.CONNECT) {
                sayIfNew(SyncNews.of(meeting));
            }
        });
        client.friends().watch(friends -> SyncNews.of(friends).forEach(this::sayIfNew));
        client.chats().watch(chat -> SyncNews.of(chat).ifPresent(this::sayIfNew));
        client.stayOnline(trouble -> sayIfNew(new SyncNews.Item(
                "connection",
                trouble.map(e -> e.getMessage() + " Trying again.")
                        .orElse("Online as " + client.account().me() + "."),
                false)));
        ShutdownCleanup.closeAtExit(client::close).await();
    }

    private void sayIfNew(SyncNews.Item item) {
        if (!item.line().equals(lastSaid.put(item.subject(), item.line()))
                && home().told().isNew(item)) {
            terminal().say(item.line());
        }
    }
}
