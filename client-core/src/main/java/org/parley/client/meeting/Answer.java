package org.parley.client.meeting;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.parley.client.text.spi.Texts;

/**
 * One person's private answer.
 *
 * @param seen the meeting's slots as they were shown to that person
 * @param tiers the slots that suit them, best first; those in one tier are tied, and a slot in none means "can't come"
 */
public record Answer(List<Slot> seen, List<List<Slot>> tiers) {
    public Answer {
        seen = List.copyOf(seen);
        tiers = List.copyOf(tiers.stream()
                .filter(tier -> !tier.isEmpty())
                .map(tier -> List.copyOf(new TreeSet<>(tier)))
                .collect(toList()));
        Set<Slot> unranked = new HashSet<>(seen);
        Texts.require(tiers.stream().flatMap(List::stream).allMatch(unranked::remove), "answer.twice");
    }

    /** "None of these". */
    public static Answer none(List<Slot> seen) {
        return new Answer(seen, List.of());
    }

    /** Reads slot numbers such as {@code 3 1=2 5}: best first, with {@code =} between tied slots. */
    public static Answer parse(List<Slot> seen, String ranking) {
        List<List<Slot>> tiers = new ArrayList<>();
        Set<Integer> used = new HashSet<>();
        for (String word : ranking.trim().replaceAll("\\s*=\\s*", "=").split("[\\s,]+", -1)) {
            List<Slot> tier = new ArrayList<>();
            for (String number : word.split("=", -1)) {
                int slot = number.matches("[0-9]{1,5}") ? Integer.parseInt(number) : 0;
                Texts.require(slot >= 1 && slot <= seen.size(), "answer.number", tiers.size() + 1, seen.size());
                Texts.require(used.add(slot), "answer.twice");
                tier.add(seen.get(slot - 1));
            }
            tiers.add(tier);
        }
        return new Answer(seen, tiers);
    }

    /** This answer with "can't come" for those slots. */
    public Answer without(Collection<Slot> slots) {
        return new Answer(
                seen,
                tiers.stream()
                        .map(tier -> tier.stream()
                                .filter(slot -> !slots.contains(slot))
                                .collect(toList()))
                        .collect(toList()));
    }

    /** The rank of each slot of {@link #seen}: {@code levels} for the first tier, one less for each next but never below 1, and 0 for "can't come". */
    public List<Integer> ranks(int levels) {
        Map<Slot, Integer> ranks = new HashMap<>();
        for (int tier = 0; tier < tiers.size(); tier++) {
            for (Slot slot : tiers.get(tier)) {
                ranks.put(slot, Math.max(1, levels - tier));
            }
        }
        return seen.stream().map(slot -> ranks.getOrDefault(slot, 0)).collect(toList());
    }

    @Override
    public String toString() {
        return "Answer[redacted]";
    }
}
