package org.parley.cli.internal.meeting;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.Wording;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "answer",
        description =
                "Say which slots suit you, or change your answer. A slot that you leave out means \"can't come\".",
        footer = {
            "",
            "Examples (3 is best, 1 and 2 are tied; then under the rule availability, as a guest):",
            "  parley meeting answer 65f78e6c 3 1=2 5",
            "  parley meeting answer 65f78e6c 1 4 --if-need-be 2 3 --once"
        })
public final class MeetingAnswerCommand extends Subcommand implements Runnable {
    @Parameters(index = "0", paramLabel = "ID", description = MeetingCommand.ID)
    String id = "";

    @Parameters(
            index = "1..*",
            paramLabel = "SLOT",
            description =
                    "Slot numbers, best first, with = between tied ones. Under availability, those that are a yes.")
    List<String> ranking = new ArrayList<>();

    @Option(
            names = "--if-need-be",
            arity = "1..*",
            paramLabel = "SLOT",
            description = "Under availability, the slots that you can come to but would rather not.")
    List<String> ifNeedBe = new ArrayList<>();

    @Option(
            names = "--once",
            description =
                    "Answer as a guest: hold no key, and do not come back. The keyholders together could read your answer.")
    boolean once;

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
        if (none == (!ranking.isEmpty() || !ifNeedBe.isEmpty() || !calendars.isEmpty())) {
            throw new BadInputException("Give either slots or a ranking such as 3 1=2 5 (or --ics FILE), or --none.");
        }
        changeMeetingAs(json, client -> {
            Meetings meetings = client.meetings();
            Meeting meeting = meetings.get(id);
            Answer answer = answer(
                    meeting.method().rule(),
                    meetings.slotsSeen(id),
                    client.account().me().email());
            if (meeting.mayAnswer()) {
                terminal().say(meeting.reveals());
                meeting.changeWarning().ifPresent(terminal()::say);
                meeting.keyChoice().ifPresent(this::explain);
                if (!yes) {
                    confirm("Send your answer?");
                }
            }
            return once ? meetings.answerAsGuest(id, answer, meeting.keyholders()) : meetings.answer(id, answer);
        });
    }

    private void explain(KeyChoice choice) {
        terminal().say(once ? choice.asGuest() : choice.asKeyholder() + " To answer as a guest instead, use --once.");
    }

    /** Where only a calendar is given, everything counts as a yes until that rules it out. */
    private Answer listed(Rule rule, List<Slot> seen) {
        if (rule != Rule.AVAILABILITY) {
            if (!ifNeedBe.isEmpty()) {
                throw new BadInputException("--if-need-be is for the rule availability, and this meeting's is "
                        + Wording.spelling(rule) + ". List all slots that suit you.");
            }
            return ranking.isEmpty() ? new Answer(seen, List.of(seen)) : Answer.parse(seen, String.join(" ", ranking));
        }
        List<Slot> reluctant = numbered(seen, ifNeedBe);
        List<Slot> willing = ranking.isEmpty() && !calendars.isEmpty()
                ? seen.stream().filter(slot -> !reluctant.contains(slot)).toList()
                : numbered(seen, ranking);
        if (willing.stream().anyMatch(reluctant::contains)) {
            throw new BadInputException("A slot is listed both as a yes and behind --if-need-be. Give each only once.");
        }
        return Answer.availability(seen, willing, reluctant);
    }

    private static List<Slot> numbered(List<Slot> seen, List<String> numbers) {
        return numbers.isEmpty()
                ? List.of()
                : Answer.parse(seen, String.join(" ", numbers)).yes();
    }

    private Answer answer(Rule rule, List<Slot> seen, String me) {
        if (none) {
            return Answer.none(seen);
        }
        Answer answer = listed(rule, seen);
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
