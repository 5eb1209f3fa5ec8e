package org.parley.cli.internal.demo;

import java.awt.AWTError;
import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;

/** {@code parley demo --web}: a meeting of sample friends, which their organiser closes once a visitor has answered too. */
public final class WebDemo {
    private static final List<String> FRIENDS = List.of("Ada", "Ben", "Cleo");

    private WebDemo() {}

    /** Returns once the link is printed. The friends stay online until the sandbox is closed. */
    public static void start(Sandbox sandbox, Terminal terminal) {
        terminal.say("Starting a local server with the sample friends " + String.join(", ", FRIENDS) + ".");
        sandbox.servers().serveWeb(0);
        List<Client> friends = FRIENDS.stream().map(sandbox::register).toList();
        Client organiser = friends.get(0);
        String id = organiser
                .meetings()
                .create(SampleLunch.with(FRIENDS.subList(1, FRIENDS.size())).openToAnyone())
                .id();
        SampleFriend.animate(organiser, meeting -> meeting.id().equals(id) && isAnswered(meeting));
        friends.stream().skip(1).forEach(SampleFriend::animate);

        String link = organiser.meetings().invitation(id).webLink().orElseThrow();
        terminal.say(
                "Ada asks when you have time for lunch. Answer under any name and address, and she closes the meeting:");
        terminal.print(link);
        terminal.say("To organise a meeting of your own, invite "
                + String.join(", ", FRIENDS.stream().map(Sandbox::emailOf).toList())
                + ". Ctrl-C ends the demo and deletes all of it.");
        if (terminal.isInteractive()) {
            openInBrowser(link, terminal);
        }
    }

    private static boolean isAnswered(Meeting meeting) {
        List<String> samples = FRIENDS.stream().map(Sandbox::emailOf).toList();
        List<String> answered = meeting.participants().stream()
                .filter(person -> person.status() == Participant.Status.ANSWERED)
                .map(Participant::email)
                .toList();
        return answered.containsAll(samples) && answered.size() > samples.size();
    }

    private static void openInBrowser(String link, Terminal terminal) {
        try {
            if (Desktop.isDesktopSupported() && Desktop.getDesktop().isSupported(Desktop.Action.BROWSE)) {
                Desktop.getDesktop().browse(URI.create(link));
            } else if (terminal.variable("DISPLAY")
                    .or(() -> terminal.variable("WAYLAND_DISPLAY"))
                    .isPresent()) {
                // On Linux, Java knows the browser only under GNOME.
                new ProcessBuilder("xdg-open", link)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
            }
        } catch (IOException | AWTError | UnsatisfiedLinkError e) {
            terminal.say("No browser opened. Copy the link into one.");
        }
    }
}
