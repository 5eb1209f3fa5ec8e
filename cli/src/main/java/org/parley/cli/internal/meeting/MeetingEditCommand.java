package org.parley.cli.internal.meeting;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.PeopleOptions;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "edit",
        description = "Change a meeting that you organise. --slot and --day replace all slots.",
        sortOptions = false,
        footer = EXAMPLE + "meeting edit 65f78e6c --add-slot 2027-04-04T16:00 --invite cleo@example.org")
public final class MeetingEditCommand extends Subcommand implements Runnable {
    @Parameters(paramLabel = "ID", description = MeetingCommand.ID)
    String id = "";

    @Option(names = "--title", paramLabel = "T", description = "A new title.")
    @Nullable
    String title;

    @Option(names = "--place", paramLabel = "TEXT", description = "A new place.")
    @Nullable
    String place;

    @Option(names = "--notes", paramLabel = "TEXT", description = "New notes.")
    @Nullable
    String notes;

    @Option(names = "--duration", paramLabel = "D", description = "A new duration for all proposed times.")
    @Nullable
    String duration;

    @Mixin
    SlotOptions replacing = new SlotOptions();

    @Option(names = "--add-slot", paramLabel = "TIME", description = "One more start.")
    List<String> addedTimes = new ArrayList<>();

    @Option(names = "--add-day", paramLabel = "DATE", description = "One more whole day.")
    List<String> addedDays = new ArrayList<>();

    @Option(names = "--remove-slot", paramLabel = "N", description = "Take this slot away.")
    List<Integer> removed = new ArrayList<>();

    @Mixin
    PeopleOptions people = new PeopleOptions();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        changeMeeting(json, meetings -> {
            Meeting before = meetings.get(id);
            Details old = before.details();
            Details details = new Details(
                    Objects.toString(title, old.title()),
                    Objects.toString(place, old.place()),
                    Objects.toString(notes, old.notes()),
                    old.zone(),
                    duration == null ? old.duration() : Times.duration(duration));
            List<Slot> slots = slots(meetings, before, details);
            List<Invitee> invitees = people.invitees();
            if (details.equals(old) && slots.equals(before.slots()) && invitees.isEmpty()) {
                throw new BadInputException("That would change nothing. See: parley meeting edit --help");
            }
            warnAndConfirm(before.editWarning(details, slots));
            return meetings.change(id, details, slots, invitees);
        });
    }

    private List<Slot> slots(Meetings meetings, Meeting meeting, Details details) {
        Set<Slot> slots = new TreeSet<>(replacing.slots(details));
        if (slots.isEmpty()) {
            meeting.slots().forEach(slot -> slots.add(duration == null ? slot : slot.lasting(details.duration())));
        }
        removed.forEach(number -> {
            Slot gone = meetings.slotNumbered(id, number);
            slots.remove(duration == null ? gone : gone.lasting(details.duration()));
        });
        slots.addAll(SlotOptions.slots(addedTimes, addedDays, details));
        return List.copyOf(slots);
    }
}
