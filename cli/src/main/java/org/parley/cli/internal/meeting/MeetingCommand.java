package org.parley.cli.internal.meeting;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.MeetingText;
import org.parley.cli.internal.terminal.MessageText;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.cli.internal.terminal.Wording;
import org.parley.cli.internal.user.NewcomerOptions;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.Client;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "meeting",
        description = "Find a time that suits, while nobody sees anyone's answer.",
        addMethodSubcommands = false,
        footer = EXAMPLE + "meeting list")
public final class MeetingCommand extends Subcommand {
    static final String ID = "The meeting's id, or its first few characters.";

    /** The meeting that a command is about, and how to print it afterwards. */
    static final class Target {
        @Parameters(index = "0", paramLabel = "ID", description = ID)
        String id = "";

        @Mixin
        JsonOption json = new JsonOption();
    }

    @Command(
            description = "Join by a link. With --name and --email, a newcomer registers in the same step.",
            footer = EXAMPLE + "meeting join invitation.txt --name Ben --email ben@example.org")
    void join(
            @Parameters(paramLabel = "LINK", description = "The link, the whole invitation, or a file that holds it.")
                    String given,
            @Mixin NewcomerOptions newcomer,
            @Mixin JsonOption json) {
        String link = UserFiles.link(given);
        Optional<Client> registered = Client.open(home().settings(false));
        registered.orElseGet(() -> newcomer.register(link, home(), terminal())).close();
        change(client -> {
            Meeting meeting = client.meetings().join(link);
            json.print(
                    terminal(),
                    Map.of("id", meeting.id()),
                    () -> MeetingText.details(meeting).forEach(terminal()::print));
            client.meetings().markSeen(meeting);
        });
    }

    @Command(description = "List your meetings, those that need you first.", footer = EXAMPLE + "meeting list --json")
    void list(@Mixin JsonOption json) {
        look(client -> {
            List<Meeting> meetings = client.meetings().list();
            json.print(terminal(), meetings.stream().map(MeetingText::json).toList(), () -> {
                terminal()
                        .table(meetings.stream()
                                .map(each -> List.of(
                                        Wording.shortId(each.id()),
                                        each.details().title(),
                                        MeetingText.summary(each)))
                                .toList());
                if (meetings.isEmpty()) {
                    terminal().say("You are in no meeting. Make one with `parley meeting create`, or join by a link.");
                }
            });
        });
    }

    @Command(
            description = "Show a meeting's slots, whom it waits for, and its result.",
            footer = EXAMPLE + "meeting show 65f78e6c")
    void show(@Mixin Target target) {
        look(client -> {
            Meeting meeting = client.meetings().get(target.id);
            target.json.print(
                    terminal(),
                    MeetingText.json(meeting),
                    () -> MeetingText.details(meeting).forEach(terminal()::print));
            client.meetings().markSeen(meeting);
        });
    }

    @Command(
            description = "Print the decided time as an .ics file, or its cancellation.",
            footer = EXAMPLE + "meeting export 65f78e6c > planning.ics")
    void export(@Parameters(paramLabel = "ID", description = ID) String id) {
        look(client -> terminal().document(client.meetings().export(id)));
    }

    @Command(
            description = "Print the invitation again. If the link was withdrawn, this makes a new one.",
            footer = EXAMPLE + "meeting share 65f78e6c")
    void share(@Mixin Target target) {
        look(client -> MeetingText.share(
                client.meetings().get(target.id).id(),
                client.meetings().invitation(target.id),
                terminal(),
                target.json));
    }

    @Command(
            description = "Print a text to send yourself, and whom it is for. This sends nothing.",
            footer = EXAMPLE + "meeting text 65f78e6c reminder --mailto")
    void text(
            @Mixin Target target,
            @Parameters(index = "1", paramLabel = "KIND", description = "invitation, reminder or result.")
                    MeetingMessage.Kind kind,
            @Option(names = "--mailto", description = "Print it as an address that your mail program opens.")
                    boolean mailto) {
        look(client -> {
            MeetingMessage message = client.meetings().message(target.id, kind);
            MessageText.print(client.meetings().get(target.id).id(), message, mailto, terminal(), target.json);
        });
    }

    @Command(
            description = "Make a new meeting with the same terms and people, and print its invitation.",
            footer = EXAMPLE + "meeting copy 65f78e6c --shift 4w")
    void copy(
            @Mixin Target target,
            @Option(
                            names = "--shift",
                            paramLabel = "WEEKS",
                            defaultValue = "0w",
                            description = "Move its slots and deadline by weeks, such as 4w. The times of day stay.")
                    String shift) {
        int weeks = Times.weeks(shift);
        change(client -> {
            client.refresh();
            Proposal copy = client.meetings().copy(target.id, weeks);
            if (copy.deadline().isEmpty()
                    && client.meetings().get(target.id).deadline().isPresent()) {
                terminal()
                        .say("The copy has no deadline, since it would have passed. `parley meeting extend` sets one.");
            }
            MeetingCreateCommand.create(client.meetings(), copy, terminal(), target.json);
        });
    }

    @Command(
            description = "Stay out of a meeting, or turn a rerun down.",
            footer = EXAMPLE + "meeting decline 65f78e6c")
    void decline(@Mixin Target target) {
        act(target, Meetings::decline);
    }

    @Command(
            description = "Consent to a rerun with the answer that you gave.",
            footer = EXAMPLE + "meeting agree 65f78e6c")
    void agree(@Mixin Target target) {
        act(target, (meetings, id) -> {
            terminal().say(meetings.get(id).reveals());
            confirm("Agree?");
            return meetings.agree(id);
        });
    }

    @Command(description = "Nudge those whom your meeting waits for.", footer = EXAMPLE + "meeting remind 65f78e6c")
    void remind(@Mixin Target target) {
        act(target, (meetings, id) -> {
            Meeting reminded = meetings.remind(id);
            terminal()
                    .say("For a reminder to send yourself: parley meeting text " + Wording.shortId(reminded.id())
                            + " reminder");
            return reminded;
        });
    }

    @Command(
            description = "Go on without someone. If they had joined, the link is withdrawn; `share` makes a new one.",
            footer = EXAMPLE + "meeting drop 65f78e6c ben@example.org")
    void drop(@Mixin Target target, @Parameters(index = "1", paramLabel = "EMAIL") String email) {
        act(target, (meetings, id) -> {
            warnAndConfirm(meetings.get(id).dropWarning(email));
            return meetings.drop(id, email);
        });
    }

    @Command(
            description = "Set a new deadline, or none, and reopen a meeting that had too few answers.",
            footer = EXAMPLE + "meeting extend 65f78e6c --deadline 2027-03-19T12:00")
    void extend(
            @Mixin Target target,
            @Parameters(
                            index = "1",
                            arity = "0..1",
                            paramLabel = "TIME",
                            description = "The new deadline, in the meeting's zone.")
                    @Nullable
                    String time,
            @Option(names = "--deadline", paramLabel = "TIME", description = "The same, as an option.") @Nullable
                    String option) {
        act(
                target,
                (meetings, id) -> meetings.extend(
                        id,
                        Optional.ofNullable(option != null ? option : time)
                                .map(typed -> Times.deadline(
                                        typed, meetings.get(id).details().zone()))));
    }

    @Command(
            description =
                    "Of the accounts that have joined under one address, keep the one with this code. The link is withdrawn.",
            footer = EXAMPLE + "meeting choose 65f78e6c 1a2b-3c4d-5e6f-7a8b")
    void choose(@Mixin Target target, @Parameters(index = "1", paramLabel = "CODE") String code) {
        act(target, (meetings, id) -> meetings.choose(id, code));
    }

    @Command(description = "Go ahead now with those who have answered.", footer = EXAMPLE + "meeting close 65f78e6c")
    void close(@Mixin Target target) {
        act(target, Meetings::close);
    }

    @Command(
            description = "Choose among tied slots, or move a decided meeting to one that tied.",
            footer = EXAMPLE + "meeting pick 65f78e6c 2")
    void pick(@Mixin Target target, @Parameters(index = "1", paramLabel = "SLOT") int number) {
        act(target, (meetings, id) -> meetings.pick(id, meetings.slotNumbered(id, number)));
    }

    @Command(
            description = "Give up the winning slots for the next best. Only the keyholders have to come back.",
            footer = EXAMPLE + "meeting next 65f78e6c")
    void next(@Mixin Target target) {
        act(target, (meetings, id) -> {
            warnAndConfirm(meetings.get(id).nextWarning());
            return meetings.next(id);
        });
    }

    @Command(
            description =
                    "When no slot suits all, offer to look for the one that most can come to. Everyone must agree.",
            footer = EXAMPLE + "meeting rerun 65f78e6c")
    void rerun(@Mixin Target target) {
        act(target, Meetings::rerun);
    }

    @Command(
            name = "revoke-link",
            description = "Stop the link from working. Those who have joined stay.",
            footer = EXAMPLE + "meeting revoke-link 65f78e6c")
    void revokeLink(@Mixin Target target) {
        act(target, Meetings::revokeLink);
    }

    @Command(description = "Call your meeting off.", footer = EXAMPLE + "meeting cancel 65f78e6c")
    void cancel(@Mixin Target target) {
        act(target, Meetings::cancel);
    }

    private void act(Target target, BiFunction<Meetings, String, Meeting> action) {
        changeMeeting(target.json, meetings -> action.apply(meetings, target.id));
    }
}
