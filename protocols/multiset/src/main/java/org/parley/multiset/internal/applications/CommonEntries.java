package org.parley.multiset.internal.applications;

import java.util.List;
import java.util.Map;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.multiset.Answer;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/** The protocol {@code common}: the entries that are on everyone's list. */
public final class CommonEntries extends MultisetProtocol {
    private record Common(List<String> elements) implements Result {
        @Override
        public Map<String, List<String>> fields() {
            return Map.of("elements", elements);
        }

        @Override
        public String toString() {
            return "Common[redacted]";
        }
    }

    public CommonEntries() {
        super("common");
    }

    @Override
    protected Query query(Setup setup) {
        return Query.of(Expression.intersection(setup, party -> DistinctEntries.of(setup, party)));
    }

    @Override
    protected Result result(Setup setup, Answer answer) {
        return new Common(answer.elements().distinct());
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the entries that are on all lists, and no other entry.";
    }
}
