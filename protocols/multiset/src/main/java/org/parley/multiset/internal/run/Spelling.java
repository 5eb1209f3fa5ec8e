package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.formula.Formula.Held;
import org.parley.multiset.internal.formula.Matching;
import org.parley.multiset.internal.plan.Level;

/**
 * Turns a result's keys back into elements as this party wrote them, but with plain spaces. What it does not hold stays a key. In the simulator
 * all parties get the spelling of the first one that holds the element.
 */
final class Spelling {
    private static final Pattern SPACE = Pattern.compile("\\p{Z}");

    private final Matching matching;
    private final Set<String> unspelled = new HashSet<>();
    private final Map<String, String> spelled = new HashMap<>();

    private Spelling(Matching matching, List<Multiset> values) {
        this.matching = matching;
        values.forEach(value -> unspelled.addAll(value.distinct()));
    }

    static List<Multiset> restore(List<Multiset> values, Level level, Matching matching, Party party, Input own) {
        if (matching == Matching.EXACT) {
            return values;
        }
        Spelling spelling = new Spelling(matching, values);
        Map<Integer, List<Held>> leaves = level.questions().stream()
                .flatMap(question -> question.formula().leaves().stream())
                .distinct()
                .collect(groupingBy(Held::party));
        // A protocol that hands the plan another input than it was given has no use for the others' either.
        List<Input> all = party.simulatedInputs().contains(own) ? party.simulatedInputs() : List.of();
        for (int holder : all.isEmpty() ? List.of(party.index()) : party.setup().everyone()) {
            spelling.learn(all.isEmpty() ? own : all.get(holder - 1), leaves.getOrDefault(holder, List.of()));
        }
        return values.stream().map(spelling::apply).collect(toList());
    }

    private void learn(Input input, List<Held> leaves) {
        if (!unspelled.isEmpty()) {
            Set<String> derived = new HashSet<>();
            leaves.forEach(leaf -> derived.addAll(leaf.contents(input).distinct()));
            input.lines().stream().filter(derived::contains).forEach(this::learn);
            derived.stream().sorted().forEach(this::learn);
            input.lines().forEach(this::learn);
        }
    }

    private void learn(String element) {
        if (unspelled.isEmpty()) {
            return;
        }
        String key = matching.key(element);
        if (unspelled.remove(key)) {
            spelled.put(key, SPACE.matcher(element).replaceAll(" "));
        }
    }

    private Multiset apply(Multiset keys) {
        return Multiset.of(keys.counts().entrySet().stream()
                .collect(toMap(entry -> spelled.getOrDefault(entry.getKey(), entry.getKey()), Map.Entry::getValue)));
    }
}
