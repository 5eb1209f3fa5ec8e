package org.parley.client.calendar.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads single components. Where a line makes no sense, it reports that and errs on the side of busy. */
final class EventReader {
    private static final String UNPLACED = ", so this could be at any time; check it yourself";
    private static final String UNENDED = ", but it may take longer; check it yourself";
    private static final Pattern UNTIL = Pattern.compile("UNTIL=\\d{8}(T\\d{6}Z?)?(?=;|$)");

    private final Zones zones;
    private final Set<String> owner;
    private final Problems problems;

    EventReader(Zones zones, Set<String> owner, Problems problems) {
        this.owner = owner;
        this.zones = zones;
        this.problems = problems;
    }

    static boolean isCancelled(Component event) {
        return event.value("STATUS").equalsIgnoreCase("CANCELLED");
    }

    boolean isBusy(Component event) {
        return !isCancelled(event)
                && !Owner.hasDeclined(owner, event)
                && !event.first("TRANSP")
                        .map(transparency -> transparency.is("TRANSPARENT"))
                        .orElse(event.value("X-MICROSOFT-CDO-BUSYSTATUS").equalsIgnoreCase("FREE"));
    }

    /** A VEVENT, unless nothing tells when it is. */
    Optional<Event> event(Component event) {
        Optional<Property> start =
                event.first("DTSTART").isPresent() ? event.first("DTSTART") : event.first("RECURRENCE-ID");
        if (!start.isPresent()) {
            problems.addGap(event.line(), "the event has no DTSTART" + UNPLACED);
            return Optional.empty();
        }
        event.all("DTSTART").stream()
                .skip(1)
                .forEach(again -> problems.addGap(
                        again.line(), "the event has a second DTSTART, which is left out; check its time yourself"));
        return first(event, start.get()).map(first -> series(event, first));
    }

    /**
     * The busy time in a calendar's VFREEBUSYs. A component's own start and end are usually the range that it covers. Some
     * servers write no periods but a component for each interval, which shows in an FBTYPE or in their differing starts.
     */
    List<Event> freeBusy(List<Component> components) {
        boolean oneForEach =
                components.stream().noneMatch(each -> each.first("FREEBUSY").isPresent())
                        && components.stream()
                                        .map(each -> each.value("DTSTART"))
                                        .distinct()
                                        .count()
                                > 1;
        List<Event> events = new ArrayList<>();
        for (Component component : components) {
            if (component.first("FREEBUSY").isPresent()) {
                events.addAll(periods(component));
            } else if (component.first("FBTYPE").map(type -> !type.is("FREE")).orElse(oneForEach)) {
                event(component).ifPresent(events::add);
            }
        }
        return events;
    }

    private List<Event> periods(Component freeBusy) {
        List<Event> events = new ArrayList<>();
        for (Property periods : freeBusy.all("FREEBUSY")) {
            for (String item : periods.kind().equals("FREE") ? List.<String>of() : periods.items()) {
                occurrence(
                                periods,
                                item,
                                false,
                                () -> Occurrence.parse(
                                        item, text -> Time.parse(text, periods, zones, zones.floating())))
                        .ifPresent(period -> events.add(Event.single(periods.line(), period)));
            }
        }
        return events;
    }

    /** A time that names an occurrence of a series, or nothing if it cannot be read. */
    Optional<Time> reference(Property property, String item, Time seriesStart) {
        try {
            return Optional.of(Time.parse(item, property, zones, seriesStart.zone()));
        } catch (Unreadable e) {
            report(property, e, ", so the occurrence that it names stays busy");
            return Optional.empty();
        }
    }

    private Optional<Occurrence> first(Component event, Property start) {
        boolean withinADay = !event.first("DURATION").isPresent()
                && event.first("DTEND")
                        .map(end -> datePart(end.value()).equals(datePart(start.value())))
                        .orElse(true);
        return occurrence(start, start.value(), withinADay, () -> {
            Time time = Time.parse(start.value(), start, zones, zones.floating());
            return new Occurrence(time, length(event, time));
        });
    }

    private Length length(Component event, Time start) {
        Optional<Property> end = event.first("DTEND");
        Optional<Property> stated = end.isPresent() ? end : event.first("DURATION");
        if (!stated.isPresent()) {
            return Length.least(start);
        }
        try {
            return end.isPresent()
                    ? Length.between(
                            start,
                            Time.parse(
                                    end.get().value(),
                                    end.get(),
                                    zones,
                                    start.isDate() ? zones.floating() : start.zone()))
                    : Length.parse(stated.get().value(), start);
        } catch (Unreadable e) {
            reportGap(stated.get(), e, ", so a day from the event's start counts as busy" + UNENDED);
            return Length.DAY;
        }
    }

    private Event series(Component event, Occurrence first) {
        List<Occurrence> dates = new ArrayList<>(List.of(first));
        for (Property more : event.all("RDATE")) {
            more.items()
                    .forEach(item -> occurrence(
                                    more,
                                    item,
                                    !item.contains("/") && first.length().isAtMostADay(),
                                    () -> extraDate(more, item, first))
                            .ifPresent(dates::add));
        }
        Exclusions exclusions = new Exclusions();
        for (Property fewer : event.all("EXDATE")) {
            fewer.items()
                    .forEach(item -> reference(fewer, item, first.start())
                            .ifPresent(time -> exclusions.add(time, first.start())));
        }
        event.all("EXRULE")
                .forEach(rule -> problems.add(
                        rule.line(),
                        "EXRULE is obsolete and not followed, so the occurrences that it names stay busy"));
        List<Recurrence> rules = event.all("RRULE").stream()
                .filter(rule -> !rule.value().isEmpty())
                .map(rule -> recurrence(rule, first.start()))
                .collect(toList());
        return new Event(event.line(), first, dates, rules, exclusions, Event.Part.ALL);
    }

    private Occurrence extraDate(Property property, String item, Occurrence first) {
        Function<String, Time> times =
                text -> Time.parse(text, property, zones, first.start().zone());
        if (item.contains("/")) {
            return Occurrence.parse(item, times);
        }
        Time time = times.apply(item);
        return new Occurrence(
                time.isDate()
                        ? first.start()
                                .at(time.local().with(first.start().local().toLocalTime()))
                        : time,
                first.length());
    }

    private Recurrence recurrence(Property rule, Time start) {
        try {
            return new Recurrence(RuleParts.parse(rule.value()), start);
        } catch (Unreadable e) {
            report(rule, e, ", so the event counts as repeating every day");
        }
        Matcher until = UNTIL.matcher(rule.value());
        try {
            return new Recurrence(RuleParts.parse("FREQ=DAILY;" + (until.find() ? until.group() : "")), start);
        } catch (Unreadable e) {
            return new Recurrence(RuleParts.parse("FREQ=DAILY"), start);
        }
    }

    /** What {@code reading} gives; failing that, the whole day that the text begins with. */
    private Optional<Occurrence> occurrence(
            Property property, String text, boolean withinADay, Supplier<Occurrence> reading) {
        try {
            return Optional.of(reading.get());
        } catch (Unreadable e) {
            Optional<Occurrence> day = dayOf(text);
            if (!day.isPresent()) {
                reportGap(property, e, UNPLACED);
            } else if (withinADay) {
                report(property, e, ", so that whole day counts as busy");
            } else {
                reportGap(property, e, ", so that whole day counts as busy" + UNENDED);
            }
            return day;
        }
    }

    private Optional<Occurrence> dayOf(String text) {
        try {
            return Optional.of(new Occurrence(Time.parse(datePart(text), zones.user(), zones.user()), Length.DAY));
        } catch (Unreadable e) {
            return Optional.empty();
        }
    }

    private void report(Property property, Unreadable fault, String consequence) {
        problems.add(property.line(), property.name() + " " + fault.getMessage() + consequence);
    }

    private void reportGap(Property property, Unreadable fault, String consequence) {
        problems.addGap(property.line(), property.name() + " " + fault.getMessage() + consequence);
    }

    private static String datePart(String time) {
        return time.split("[T /]", -1)[0];
    }
}
