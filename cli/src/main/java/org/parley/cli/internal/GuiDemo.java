package org.parley.cli.internal;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.cli.internal.demo.SampleFriend;
import org.parley.cli.internal.demo.Sandbox;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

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
        friends.get(0).meetings().create(lunch());
        friends.get(0).chats().send(Sandbox.emailOf(USER), "Lunch next week? I have proposed some times.");
        friends.forEach(SampleFriend::animate);
        DesktopCommand.open(
                ClientSettings.in(sandbox.homeOf(USER)), sandbox.homeOf(USER), Optional.empty(), List.of(), false);
    }

    private static Proposal lunch() {
        ZoneId zone = ZoneId.systemDefault();
        Details details = new Details("Lunch", "The corner café", "", zone, Duration.ofHours(1));
        LocalDate monday = LocalDate.now(zone).with(TemporalAdjusters.next(DayOfWeek.MONDAY));
        List<Slot> slots = IntStream.range(0, 6)
                .mapToObj(i -> Slot.at(
                        monday.plusDays(1 + i / 2)
                                .atTime(12 + i % 2, 0)
                                .atZone(zone)
                                .toInstant(),
                        details.duration()))
                .toList();
        return Proposal.of(
                        details,
                        slots,
                        Stream.concat(FRIENDS.stream().skip(1), Stream.of(USER))
                                .map(name -> new Invitee(Sandbox.emailOf(name), Invitee.Need.BY_RULE))
                                .toList())
                .withMethod(Method.availability());
    }
}
