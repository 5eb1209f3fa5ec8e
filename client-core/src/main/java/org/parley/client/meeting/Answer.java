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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.parley.client.text.spi.Texts;

/**
 * One person's private answer.
 *
 * @param seen the meeting's slots as they were shown to that person
 * @param tiers the slots that suit them, best first; those in one tier are tied, and a slot in none means "can't come"
 * @param ifNeedBe under {@link Rule#AVAILABILITY}, the slots that they can come to but would rather not. All tiers then mean yes.
 */
public record Answer(List<Slot> seen, List<List<Slot>> tiers, List<Slot> ifNeedBe) {
    public Answer {
        seen = List.copyOf(seen);
        tiers = List.copyOf(tiers.stream()
                .filter(tier -> !tier.isEmpty())
                .map(tier -> List.copyOf(new TreeSet<>(tier)))
                .collect(toList()));
        ifNeedBe = List.copyOf(new TreeSet<>(ifNeedBe));
        Set<Slot> unranked = new HashSet<>(seen);
        Texts.require(
                Stream.concat(tiers.stream().flatMap(List::stream), ifNeedBe.stream())
                        .allMatch(unranked::remove),
                "answer.twice");
    }

    /** A ranking. */
    public Answer(List<Slot> seen, List<List<Slot>> tiers) {
        this(seen, tiers, List.of());
    }

    /** An answer under {@link Rule#AVAILABILITY}. The other slots are a no. */
    public static Answer availability(List<Slot> seen, Collection<Slot> yes, Collection<Slot> ifNeedBe) {
        return new Answer(seen, List.of(List.copyOf(yes)), List.copyOf(ifNeedBe));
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

    /** The slots of all tiers, in time order. */
    public List<Slot> yes() {
        return tiers.stream().flatMap(List::stream).sorted().collect(toList());
    }

    /** This answer with "can't come" for those slots. */
    public Answer without(Collection<Slot> slots) {
        UnaryOperator<List<Slot>> rest =
                some -> some.stream().filter(slot -> !slots.contains(slot)).collect(toList());
        return new Answer(seen, tiers.stream().map(rest).collect(toList()), rest.apply(ifNeedBe));
    }

    /** The rank of each slot of {@link #seen}: {@code levels} for the first tier, one less for each next but never below 1, 1 for "if need be", and 0 for "can't come". */
    public List<Integer> ranks(int levels) {
        Map<Slot, Integer> ranks = new HashMap<>();
        for (int tier = 0; tier < tiers.size(); tier++) {
            for (Slot slot : tiers.get(tier)) {
                ranks.put(slot, Math.max(1, levels - tier));
            }
        }
        ifNeedBe.forEach(slot -> ranks.put(slot, 1));
        return seen.stream().map(slot -> ranks.getOrDefault(slot, 0)).collect(toList());
    }

    @Override
    public String toString() {
        return "Answer[redacted]";
    }
}
