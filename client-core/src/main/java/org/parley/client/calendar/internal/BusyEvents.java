package org.parley.client.calendar.internal;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.client.files.UserFile;

/** All the busy time in one file. */
public final class BusyEvents {
    private final List<Event> events = new ArrayList<>();
    private final WorkLimit budget = new WorkLimit();
    private final Problems problems;

    private BusyEvents(String source) {
        this.problems = new Problems(source);
    }

    public static BusyEvents read(UserFile ics, ZoneId zone, Owner owner) {
        BusyEvents agenda = new BusyEvents(ics.name());
        agenda.budget.startPass();
        Component file = IcsReader.read(ics, owner, agenda.problems);
        // An event that stands outside any calendar still counts.
        List<Component> strays = new ArrayList<>();
        for (Component part : file.parts()) {
            if (part.name().equals("VCALENDAR")) {
                agenda.add(part, zone, owner);
            } else {
                strays.add(part);
            }
        }
        agenda.add(new Component(1, "VCALENDAR", List.of(), strays), zone, owner);
        return agenda;
    }

    public Optional<String> firstGap() {
        return problems.firstGap();
    }

    /** Marks the slots that are busy. Zones and rules remember what they have worked out, hence the lock. */
    public synchronized Problems mark(Slots slots) {
        Problems all = problems.copy();
        budget.startPass();
        for (Event event : events) {
            budget.startEvent();
            try {
                event.mark(slots, budget);
            } catch (Unreadable e) {
                all.add(event.line(), "the event " + e.getMessage() + ", so all the time that it spans counts as busy");
                event.markAll(slots);
            }
        }
        return all;
    }

    private void add(Component calendar, ZoneId zone, Owner owner) {
        EventReader reader = new EventReader(new Zones(calendar, zone, problems, budget), owner.in(calendar), problems);
        Map<String, List<Component>> families = new LinkedHashMap<>();
        for (Component event : calendar.find("VEVENT")) {
            String uid = event.value("UID");
            families.computeIfAbsent(uid.isEmpty() ? "\n" + event.line() : uid, key -> new ArrayList<>())
                    .add(event);
        }
        for (List<Component> members : families.values()) {
            budget.startEvent();
            try {
                events.addAll(new EventSeries(members, reader).events(budget));
            } catch (Unreadable e) {
                problems.addGap(members.get(0).line(), "the event " + e.getMessage() + "; check its time yourself");
            }
        }
        events.addAll(reader.freeBusy(calendar.find("VFREEBUSY")));
    }
}
