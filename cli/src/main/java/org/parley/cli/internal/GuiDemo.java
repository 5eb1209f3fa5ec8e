package org.parley.cli.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.cli.internal.demo.SampleFriend;
import org.parley.cli.internal.demo.SampleLunch;
import org.parley.cli.internal.demo.Sandbox;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.ClientSettings;

/** What {@code parley demo --gui} opens the app on: a user with four sample friends and an invitation from one. */
final class GuiDemo {
    private static final String USER = "You";
    private static final List<String> FRIENDS = List.of("Ada", "Ben", "Cleo", "Dev");

    private GuiDemo() {}

    static void run(Sandbox sandbox, Terminal terminal) {
        terminal.say("Starting a local server with the sample friends " + String.join(", ", FRIENDS)
                + ". All of it is deleted when you quit.");
        List<Client> friends = FRIENDS.stream().map(sandbox::register).toList();
        try (Client user = sandbox.register(USER)) {
            for (Client friend : friends) {
                friend.friends().add(Sandbox.emailOf(USER));
                user.friends().accept(friend.account().me().email());
            }
        }
        friends.get(0)
                .meetings()
                .create(SampleLunch.with(
                        Stream.concat(FRIENDS.stream().skip(1), Stream.of(USER)).toList()));
        friends.get(0).chats().send(Sandbox.emailOf(USER), "Lunch next week? I have proposed some times.");
        friends.forEach(SampleFriend::animate);
        DesktopCommand.open(
                ClientSettings.in(sandbox.homeOf(USER)), sandbox.homeOf(USER), Optional.empty(), List.of(), false);
    }
}
