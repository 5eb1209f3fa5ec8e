package org.parley.multiset;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.api.Input;

class SharedEntriesTest {
    @Test
    void anEntryCountsOnceForEachListThatHasIt() {
        Random random = new Random(18);
        for (int round = 0; round < 3; round++) {
            List<List<String>> lists = Stream.generate(
                            () -> random.ints(5, 0, 4).mapToObj(i -> "e" + i).toList())
                    .limit(3)
                    .toList();
            Map<String, Integer> holders = new TreeMap<>();
            lists.forEach(list -> Set.copyOf(list).forEach(entry -> holders.merge(entry, 1, Integer::sum)));
            List<Input> inputs = lists.stream().map(Input::of).toList();

            holders.values().removeIf(count -> count < 2);
            assertThat(Runs.result("at-least", "t=2", inputs)).isEqualTo(Map.of("elements", holders));
            holders.values().removeIf(count -> count < 3);
            assertThat(Runs.result("common", "", inputs)).isEqualTo(Map.of("elements", List.copyOf(holders.keySet())));
        }
    }

    @Test
    void twoSpellingsOnOneListAreNotTwoLists() {
        assertThat(Runs.result("at-least", "t=2", Runs.inputs("a A b | b c | d")))
                .isEqualTo(Map.of("elements", Map.of("b", 2)));
    }
}
