package org.parley.cli.internal;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Meeting;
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
final class MeetingAnswerCommand extends Subcommand implements Runnable {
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
            description = "Leave out the slots that this calendar has busy. Alone, it ties all free ones.")
    @Nullable
    Path calendar;

    @Option(names = "--zone", paramLabel = "Z", description = "Your own zone, for --ics. Default: this machine's.")
    String zone = ZoneId.systemDefault().getId();

    @Option(names = "--yes", description = "Do not ask before sending.")
    boolean yes;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        if (none == (!ranking.isEmpty() || calendar != null)) {
            throw new BadInputException("Give either a ranking such as 3 1=2 5 (or --ics FILE), or --none.");
        }
        changeMeeting(json, meetings -> {
            Answer answer = answer(meetings.slotsSeen(id));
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

    private Answer answer(List<Slot> seen) {
        if (none) {
            return Answer.none(seen);
        }
        Answer answer =
                ranking.isEmpty() ? new Answer(seen, List.of(seen)) : Answer.parse(seen, String.join(" ", ranking));
        if (calendar == null) {
            return answer;
        }
        Clashes clashes = Clashes.of(seen, calendar.toString(), UserFiles.read(calendar), Times.zone(zone));
        clashes.problems().forEach(terminal()::say);
        terminal().say("Your calendar rules out " + clashes.busy().size() + " of " + seen.size() + " slots.");
        return answer.without(clashes.busy());
    }
}
