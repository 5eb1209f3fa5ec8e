package org.parley.multiset.internal.applications;

import java.util.LinkedHashMap;
import java.util.Map;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;

/** A party's list as a set, in which an entry counts once however often and in whichever spelling it stands there. */
final class DistinctEntries {
    private DistinctEntries() {}

    static Expression of(Setup setup, int party) {

        return Expression.set(party, setup.size(), 1, input -> {
            Map<String, String> firstSpellings = new LinkedHashMap<>();
            input.lines()
                    .forEach(line -> firstSpellings.putIfAbsent(MultisetProtocol.sharedSpelling(setup, line), line));
            return firstSpellings.values();
        });
    }
}
