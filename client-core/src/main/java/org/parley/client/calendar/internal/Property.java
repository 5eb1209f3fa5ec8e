package org.parley.client.calendar.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.Stream;

/**
 * One unfolded line.
 *
 * @param zone its TZID parameter, or empty
 * @param kind its RANGE, FBTYPE or PARTSTAT parameter in upper case, or empty
 */
record Property(int line, String name, String value, String zone, String kind) {
    boolean is(String word) {
        return value.equalsIgnoreCase(word);
    }

    /** The items of a value that is a list. */
    List<String> items() {
        return Stream.of(value.split(",", -1))
                .map(String::trim)
                .filter(item -> !item.isEmpty())
                .collect(toList());
    }
}
