package org.parley.cli.internal.meeting;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "answer",
        description = "Rank a meeting's slots, or change your answer. A slot that you leave out means \"can't come\".",
        footer = {"", "Example (3 is best; 1 and 2 are tied):", "  parley meeting answer 65f78e6c 3 1=2 5"})
public final class MeetingAnswerCommand extends Subcommand implements Runnable {
    @Parameters(index = "0", paramLabel = "ID", description = MeetingCommand.ID)
    String id = "";

    @Parameters(
            index = "1..*",
            paramLabel = "SLOT",
            description = "Slot numbers, best first, with = between tied ones.")
    List<String> ranking = new ArrayList<>();

    @Option(names = "--none", description = "None of the slots suits you.")
    boolean none;

    @Option(
            names = "--ics",
            paramLabel = "FILE",
            description =
                    "Leave out the slots that this calendar has busy. Repeat it for several. Alone, it ties all free ones.")
    List<Path> calendars = new ArrayList<>();

    @Mixin
    CalendarOwnerOption owner = new CalendarOwnerOption();

    @Option(names = "--zone", paramLabel = "Z", description = "Your own zone, for --ics. Default: this machine's.")
    String zone = ZoneId.systemDefault().getId();

    @Option(names = "--yes", description = "Do not ask before sending.")
    boolean yes;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        if (none == (!ranking.isEmpty() || !calendars.isEmpty())) {
            throw new BadInputException("Give either a ranking such as 3 1=2 5 (or --ics FILE), or --none.");
        }
        changeMeetingAs(json, client -> {
            Meetings meetings = client.meetings();
            Answer answer = answer(meetings.slotsSeen(id), client.account().me().email());
            Meeting meeting = meetings.get(id);
            if (meeting.mayAnswer()) {
                terminal().say(meeting.reveals());
                meeting.changeWarning().ifPresent(terminal()::say);
                if (!yes) {
                    confirm("Send your answer?");
                }
            }
            return meetings.answer(id, answer);
        });
    }

    private Answer answer(List<Slot> seen, String me) {
        if (none) {
            return Answer.none(seen);
        }
        Answer answer =
                ranking.isEmpty() ? new Answer(seen, List.of(seen)) : Answer.parse(seen, String.join(" ", ranking));
        if (calendars.isEmpty()) {
            return answer;
        }
        ZoneId here = Times.zone(zone);
        Clashes clashes = Clashes.of(seen, owner.read(calendars, here, () -> Optional.of(me)), here);
        clashes.problems().forEach(terminal()::say);
        terminal().say("Your calendar rules out " + clashes.busy().size() + " of " + seen.size() + " slots.");
        return answer.without(clashes.busy());
    }
}
