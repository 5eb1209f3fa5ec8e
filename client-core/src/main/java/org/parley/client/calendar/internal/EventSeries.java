package org.parley.client.calendar.internal;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The VEVENTs that share a UID: a series and the changes to its occurrences. */
final class EventSeries {
    private final EventReader reader;
    private final List<Component> series;
    private final List<Component> changes = new ArrayList<>();
    /** The series before any change is taken out of it, once that is needed. */
    private @Nullable Event asWritten;

    EventSeries(List<Component> members, EventReader reader) {
        this.reader = reader;
        Map<String, List<Component>> byOccurrence = new LinkedHashMap<>();
        members.forEach(member -> byOccurrence
                .computeIfAbsent(member.value("RECURRENCE-ID"), id -> new ArrayList<>())
                .add(member));
        this.series = newest(byOccurrence.getOrDefault("", List.of()));
        byOccurrence.remove("");
        byOccurrence.values().forEach(versions -> changes.addAll(newest(versions)));
    }

    List<Event> events(WorkLimit budget) {
        List<Component> standing =
                changes.stream().filter(change -> !isOutdated(change, budget)).collect(toList());
        List<Event> events = new ArrayList<>();
        for (Component change : standing) {
            if (reader.isBusy(change)) {
                reader.event(change).ifPresent(event -> events.add(Event.single(event.line(), event.first())));
            }
        }
        for (Component whole : series) {
            if (reader.isBusy(whole) || changes.stream().anyMatch(EventSeries::altersTheFollowing)) {
                reader.event(whole).ifPresent(event -> events.addAll(changed(event, reader.isBusy(whole))));
            }
        }
        return events;
    }

    /**
     * Whether a newer version of the series has deleted or cut off the occurrence that was changed. Only a newer one
     * counts, since some programs write an EXDATE for every occurrence that they move. For that reason a
     * series that is newer only by its time stamp, which any small edit renews, can cut off but not delete.
     */
    private boolean isOutdated(Component change, WorkLimit budget) {
        if (series.size() != 1) {
            return false;
        }
        int order = Integer.compare(sequence(series.get(0)), sequence(change));
        if (order < 0 || (order == 0 && !isStampedLater(series.get(0), change))) {
            return false;
        } else if (EventReader.isCancelled(series.get(0))) {
            return true;
        }
        Property id = change.first("RECURRENCE-ID").get();
        if (asWritten == null) {
            asWritten = reader.event(series.get(0)).orElse(null);
        }
        return Optional.ofNullable(asWritten)
                .map(whole -> order == 0 ? whole.withoutExclusions() : whole)
                .flatMap(whole -> reader.reference(id, id.value(), whole.first().start())
                        .map(planned ->
                                whole.lacks(asOccurrence(planned, whole.first().start()), budget)))
                .orElse(false);
    }

    private static boolean isStampedLater(Component one, Component other) {
        return Stream.of("LAST-MODIFIED", "DTSTAMP")
                .filter(name ->
                        Stream.of(one, other).allMatch(each -> each.value(name).matches("[0-9]{8}T[0-9]{6}Z")))
                .findFirst()
                .filter(name -> one.value(name).compareTo(other.value(name)) > 0)
                .isPresent();
    }

    /** The time as the series' own rule would give it. */
    private static Time asOccurrence(Time planned, Time seriesStart) {
        return seriesStart.at(
                planned.isDate() || seriesStart.isDate()
                        ? planned.dayMeant(seriesStart.zone())
                                .atTime(seriesStart.local().toLocalTime())
                        : wallClock(planned, seriesStart));
    }

    /** The series without its changed occurrences, and cut up wherever a change also holds for all that follow. */
    private List<Event> changed(Event whole, boolean startsBusy) {
        Time start = whole.first().start();
        NavigableMap<Instant, Optional<Event.Part>> parts = new TreeMap<>();
        parts.put(Instant.MIN, startsBusy ? Optional.of(Event.Part.ALL) : Optional.empty());
        for (Component change : changes) {
            Property id = change.first("RECURRENCE-ID").get();
            reader.reference(id, id.value(), start).ifPresent(planned -> {
                whole.exclusions().add(planned, start);
                if (altersTheFollowing(change)) {
                    parts.put(
                            planned.instant(),
                            reader.isBusy(change) ? Optional.of(following(change, planned, start)) : Optional.empty());
                }
            });
        }
        List<Event> events = new ArrayList<>();
        parts.forEach((from, busy) -> busy.ifPresent(part -> {
            Instant to = Optional.ofNullable(parts.higherKey(from)).orElse(Instant.MAX);
            events.add(whole.only(new Event.Part(from, to, part.shift(), part.length())));
        }));
        return events;
    }

    private Event.Part following(Component change, Time planned, Time seriesStart) {
        return reader.event(change)
                .map(Event::first)
                .map(moved -> new Event.Part(
                        Instant.MIN,
                        Instant.MAX,
                        Duration.between(wallClock(planned, seriesStart), wallClock(moved.start(), seriesStart)),
                        Optional.of(moved.length())))
                .orElse(Event.Part.ALL);
    }

    private static LocalDateTime wallClock(Time time, Time seriesStart) {
        return time.isDate() || time.zone().equals(seriesStart.zone())
                ? time.local()
                : seriesStart.zone().wallClock(time.instant());
    }

    private static boolean altersTheFollowing(Component change) {
        return change.first("RECURRENCE-ID")
                .filter(id -> id.kind().equals("THISANDFUTURE"))
                .isPresent();
    }

    /** Those with the highest SEQUENCE. Several may have it, since some programs give different events one UID. */
    private static List<Component> newest(List<Component> versions) {
        if (versions.size() < 2) {
            return versions;
        }
        int highest = versions.stream().mapToInt(EventSeries::sequence).max().getAsInt();
        return versions.stream().filter(version -> sequence(version) == highest).collect(toList());
    }

    private static int sequence(Component event) {
        String sequence = event.value("SEQUENCE");
        return sequence.matches("[0-9]{1,9}") ? Integer.parseInt(sequence) : 0;
    }
}
