package org.parley.client.calendar.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What stands between a BEGIN and its END. */
record Component(int line, String name, List<Property> properties, List<Component> parts) {
    Optional<Property> first(String property) {
        for (Property candidate : properties) {
            if (candidate.name().equals(property)) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }

    List<Property> all(String property) {
        return properties.stream()
                .filter(candidate -> candidate.name().equals(property))
                .collect(toList());
    }

    String value(String property) {
        return first(property).map(Property::value).orElse("");
    }

    /** The parts of that name at any depth, since a missing END puts an event inside the one before it. */
    List<Component> find(String part) {
        List<Component> found = new ArrayList<>();
        for (Component candidate : parts) {
            if (candidate.name().equals(part)) {
                found.add(candidate);
            }
            found.addAll(candidate.find(part));
        }
        return found;
    }
}
