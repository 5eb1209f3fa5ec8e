package org.parley.tally.spi;

import java.util.List;
import java.util.OptionalInt;

/**
 * The best score and the slots that have it; or neither, if no slot suits.
 *
 * @param score under {@link TallyRule#AVAILABILITY}, how many can come
 * @param yeses how many of those said yes; absent under other rules, and once so many had answered that yeses no longer
 *     break ties
 */
public record TallyResult(OptionalInt score, OptionalInt yeses, List<Integer> winners) {
    public TallyResult {
        winners = List.copyOf(winners);
    }
}
