package org.parley.client.calendar.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The zones that one calendar names. */
final class Zones {
    /** Every zone in use lies between UTC−12 and UTC+14. */
    private static final Zone UNKNOWN = new Zone() {
        @Override
        public ZoneOffset offset(LocalDateTime local) {
            return ZoneOffset.ofHours(1);
        }

        @Override
        public Duration doubt() {
            return Duration.ofHours(13);
        }
    };

    private static final Map<String, String> IANA = ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toMap(Zones::key, id -> id, (first, second) -> first));
    private static final Properties WINDOWS = windowsNames();
    private static final Pattern OFFSET = Pattern.compile("(?:gmt|utc) ?([+-][0-9]{1,2}(?::?[0-9]{2})?)");

    private final Zone user;
    private final Zone floating;
    private final Problems problems;
    private final WorkLimit budget;
    private final Map<String, Component> definitions = new HashMap<>();
    private final Map<String, Zone> resolved = new HashMap<>();

    Zones(Component calendar, ZoneId user, Problems problems, WorkLimit budget) {
        this.user = Zone.of(user);
        this.problems = problems;
        this.budget = budget;
        calendar.find("VTIMEZONE").forEach(zone -> definitions.put(key(zone.value("TZID")), zone));
        this.floating = resolve(key(calendar.value("X-WR-TIMEZONE"))).orElse(this.user);
    }

    /** The zone of whole days. */
    Zone user() {
        return user;
    }

    /** The zone of times that name none: the calendar's own if it states one, else the user's. */
    Zone floating() {
        return floating;
    }

    /** The zone that a property names. An unknown one is reported at its first use. */
    Zone of(Property property) {
        return resolved.computeIfAbsent(
                property.zone(),
                name -> resolve(key(name)).orElseGet(() -> {
                    problems.add(
                            property.line(),
                            "the time zone named here is unknown, so its events count as busy for whichever zone it may be");
                    return UNKNOWN;
                }));
    }

    /** An IANA name goes before the file's definition, which often covers only some years. */
    private Optional<Zone> resolve(String name) {
        if (name.isEmpty()) {
            return Optional.empty();
        }
        return Stream.<Supplier<Optional<Zone>>>of(
                        () -> iana(name),
                        () -> Optional.ofNullable(definitions.get(name))
                                .flatMap(zone -> DefinedZone.read(zone, budget)),
                        () -> Optional.ofNullable(WINDOWS.getProperty(name)).flatMap(id -> iana(key(id))),
                        () -> offset(name))
                .map(Supplier::get)
                .filter(Optional::isPresent)
                .findFirst()
                .flatMap(zone -> zone);
    }

    /** Also behind a vendor's prefix, as in /example.org/2005/Europe/Berlin. */
    private static Optional<Zone> iana(String name) {
        List<String> parts = Arrays.asList(name.split("/", -1));
        return IntStream.range(Math.max(0, parts.size() - 3), parts.size())
                .mapToObj(from -> String.join("/", parts.subList(from, parts.size())))
                .filter(IANA::containsKey)
                .findFirst()
                .map(id -> Zone.of(ZoneId.of(IANA.get(id))));
    }

    private static Optional<Zone> offset(String name) {
        Matcher offset = OFFSET.matcher(name);
        try {
            return offset.matches() ? Optional.of(Zone.of(ZoneOffset.of(offset.group(1)))) : Optional.empty();
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** A name is escaped where it is defined, and quoted where it is used. */
    private static String key(String name) {
        return name.replace("\\", "").replace("\"", "").trim().toLowerCase(Locale.ROOT);
    }

    private static Properties windowsNames() {
        try (InputStream in = requireNonNull(Zones.class.getResourceAsStream("windows-zones.properties"))) {
            Properties names = new Properties();
            names.load(in);
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
