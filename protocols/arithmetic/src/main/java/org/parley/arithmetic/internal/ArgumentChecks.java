package org.parley.arithmetic.internal;

import java.util.HashSet;
import java.util.List;
import org.parley.api.Party;

/** The checks on a developer's arguments that both engines make. */
public final class ArgumentChecks {
    private ArgumentChecks() {}

    public static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }

    public static void sameSize(int expected, int given) {
        require(expected == given, "Expected a vector of " + expected + " numbers, not " + given + ".");
    }

    public static int count(int count) {
        require(count >= 0, "A count cannot be negative.");
        return count;
    }

    public static void slice(int from, int to, int size) {
        require(0 <= from && from <= to && to <= size, from + " to " + to + " is no slice of " + size + " numbers.");
    }

    public static void parties(Party party, List<Integer> named) {
        require(
                !named.isEmpty()
                        && party.setup().everyone().containsAll(named)
                        && new HashSet<>(named).size() == named.size(),
                "Name one or more different parties from 1 to " + party.setup().parties() + ", not " + named + ".");
    }
}
