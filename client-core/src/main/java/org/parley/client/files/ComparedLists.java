package org.parley.client.files;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.parley.api.Input;

/** What the other parties' files tell of the word at the top of a table: whether it is a heading or an element. */
final class ComparedLists {
    private final List<Optional<ListColumn>> tables;
    private final List<List<String>> elements;
    private final List<Set<String>> belowTop;

    /** Both lists have an entry for each party. */
    ComparedLists(List<Optional<ListColumn>> tables, List<Input> inputs) {
        this.tables = List.copyOf(tables);
        this.elements = inputs.stream()
                .map(input -> input.lines().stream().map(ComparedLists::key).collect(toList()))
                .collect(toList());
        this.belowTop = elements.stream()
                .map(list -> list.stream().skip(1).collect(toSet()))
                .collect(toList());
    }

    /** Whether what was taken for the party's heading is an element further down in another file. */
    boolean headingIsAnElement(int party) {
        return tables.get(party)
                .flatMap(ListColumn::headingByWordAlone)
                .map(ComparedLists::key)
                .filter(word -> anyOther(party, other -> belowTop.get(other).contains(word)))
                .isPresent();
    }

    /**
     * A word at the top of a table is an element if another party has it as one. Otherwise it is in doubt if it stands out,
     * if other tables start with it too, if there is no other file, or if it alone of a ranking is in no other file.
     */
    void checkTop(int party, boolean isRanking) {
        Optional<String> first = uncertainFirst(party);
        if (!first.isPresent()) {
            return;
        }
        String word = first.get();
        if (anyOther(
                party,
                other -> holds(other, word)
                        && (belowTop.get(other).contains(word)
                                || !uncertainFirst(other).isPresent()))) {
            return;
        }
        ListColumn table = tables.get(party).get();
        Set<String> rest = belowTop.get(party);
        if (tables.size() == 1
                || table.looksHeaded()
                || anyOther(party, other -> holds(other, word))
                || (isRanking
                        && !rest.isEmpty()
                        && rest.stream().allMatch(each -> anyOther(party, other -> holds(other, each))))) {
            throw table.headingInDoubt();
        }
    }

    private Optional<String> uncertainFirst(int party) {
        return tables.get(party).flatMap(ListColumn::uncertainFirst).map(ComparedLists::key);
    }

    private boolean holds(int party, String word) {
        return belowTop.get(party).contains(word)
                || elements.get(party).stream().limit(1).anyMatch(word::equals);
    }

    private boolean anyOther(int party, IntPredicate test) {
        return IntStream.range(0, tables.size()).filter(other -> other != party).anyMatch(test);
    }

    private static String key(String element) {
        return element.replace('\u00A0', ' ').toLowerCase(Locale.ROOT);
    }
}
