package org.parley.client.calendar.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A zone that a VTIMEZONE defines. Its changes of offset are worked out as far as they have been asked for. */
final class DefinedZone implements Zone {
    /** Outlook starts its rules in 1601; times before this year are of no use to a meeting. */
    private static final int FIRST_YEAR = 1970;

    private final List<Observance> observances = new ArrayList<>();
    /** From which wall-clock time on each offset holds. */
    private final NavigableMap<LocalDateTime, ZoneOffset> offsets = new TreeMap<>();

    private final WorkLimit budget;
    private int knownThrough = FIRST_YEAR - 1;

    private record Observance(ZoneOffset from, ZoneOffset to, LocalDateTime start, List<Recurrence> rules) {}

    private DefinedZone(WorkLimit budget) {
        this.budget = budget;
    }

    /** The zone, unless its definition is empty or cannot be read. */
    static Optional<Zone> read(Component definition, WorkLimit budget) {
        DefinedZone zone = new DefinedZone(budget);
        try {
            definition.parts().forEach(zone::add);
        } catch (Unreadable | DateTimeException e) {
            return Optional.empty();
        }
        return zone.observances.stream()
                .min(Comparator.comparing(Observance::start))
                .map(first -> {
                    zone.offsets.put(LocalDateTime.MIN, first.from());
                    return zone;
                });
    }

    @Override
    public ZoneOffset offset(LocalDateTime local) {
        for (; knownThrough < local.getYear(); knownThrough++) {
            LocalDateTime newYear = LocalDate.of(knownThrough + 1, 1, 1).atStartOfDay();
            for (Observance observance : observances) {
                budget.spend(1);
                for (Recurrence rule : observance.rules()) {
                    rule.anyBetween(newYear, newYear.plusYears(1), budget, onset -> {
                        change(observance, onset);
                        return false;
                    });
                }
            }
        }
        return requireNonNull(offsets.floorEntry(local)).getValue();
    }

    private void add(Component part) {
        ZoneOffset from = ZoneOffset.of(part.value("TZOFFSETFROM"));
        Zone before = local -> from;
        Time start = Time.parse(part.value("DTSTART"), before, before);
        List<Recurrence> rules = part.all("RRULE").stream()
                .map(rule -> new Recurrence(RuleParts.parse(rule.value()), start))
                .collect(toList());
        Observance observance = new Observance(from, ZoneOffset.of(part.value("TZOFFSETTO")), start.local(), rules);
        observances.add(observance);
        change(observance, start.local());
        part.all("RDATE")
                .forEach(dates -> dates.items()
                        .forEach(date -> change(
                                observance, Time.parse(date, before, before).local())));
    }

    private void change(Observance observance, LocalDateTime onset) {
        int skipped = Math.max(
                0, observance.to().getTotalSeconds() - observance.from().getTotalSeconds());
        offsets.put(onset.plusSeconds(skipped), observance.to());
    }
}
