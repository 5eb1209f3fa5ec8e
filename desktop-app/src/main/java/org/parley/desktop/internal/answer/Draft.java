package org.parley.desktop.internal.answer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Slot;

/** An answer in the making: tiers of slots, best first. It outlives the screens that show it. */
public final class Draft {
    private final List<List<Slot>> tiers = new ArrayList<>();
    private final boolean ties;
    private Optional<Clashes> clashes = Optional.empty();

    public Draft(List<List<Slot>> before, boolean ties) {
        this.ties = ties;
        before.forEach(tier -> tiers.add(new ArrayList<>(tier)));
    }

    /** The tiers that {@link #lines} stood for, as far as their slots still exist. */
    public static List<List<Slot>> tiersIn(List<String> lines, List<Slot> slots) {
        return lines.stream()
                .map(line -> slots.stream()
                        .filter(slot -> line.contains(nameOf(slot)))
                        .toList())
                .toList();
    }

    /** A line for each tier, to keep across a restart. */
    public List<String> lines() {
        return tiers.stream()
                .map(tier -> tier.stream().map(Draft::nameOf).collect(joining(" ")))
                .toList();
    }

    private static String nameOf(Slot slot) {
        return slot.start() + "/" + slot.end();
    }

    /** The answer for these slots. Ticks on any others are dropped. */
    public Answer answer(List<Slot> slots) {
        keepOnly(slots);
        return new Answer(slots, tiers);
    }

    void keepOnly(List<Slot> slots) {
        tiers.forEach(tier -> tier.retainAll(slots));
        tidy();
    }

    boolean allowsTies() {
        return ties;
    }

    List<Slot> inOrder() {
        return tiers.stream().flatMap(List::stream).toList();
    }

    /** From 0 for the best, or -1 if the slot is not ticked. */
    int tierOf(Slot slot) {
        return IntStream.range(0, tiers.size())
                .filter(tier -> tiers.get(tier).contains(slot))
                .findFirst()
                .orElse(-1);
    }

    /** A new tick joins the last tier, so that someone who does not care to rank need not. */
    void tick(Slot slot, boolean on) {
        tiers.forEach(tier -> tier.remove(slot));
        tidy();
        if (on) {
            if (!ties || tiers.isEmpty()) {
                tiers.add(new ArrayList<>());
            }
            tiers.get(tiers.size() - 1).add(slot);
            tidy();
        }
    }

    /** Half a step up (-1) or down (1): out of a tie, or into one with the neighbours. Without ties, past the neighbour. */
    void move(Slot slot, int direction) {
        int tier = tierOf(slot);
        int neighbour = tier + direction;
        if (tiers.get(tier).size() > 1) {
            place(slot, direction < 0 ? tier : tier + 1, false);
        } else if (neighbour >= 0 && neighbour < tiers.size()) {
            place(slot, ties || direction < 0 ? neighbour : neighbour + 1, ties);
        }
    }

    /** Puts the slot into that tier, or into a new one just before it. */
    void place(Slot slot, int tier, boolean join) {
        tiers.forEach(each -> each.remove(slot));
        if (!join) {
            tiers.add(tier, new ArrayList<>());
        }
        tiers.get(tier).add(slot);
        tidy();
    }

    Optional<Clashes> clashes() {
        return clashes;
    }

    /** Remembers the calendar's verdict, and unticks what is busy. */
    void heed(Clashes found) {
        clashes = Optional.of(found);
        found.busy().forEach(slot -> tick(slot, false));
    }

    private void tidy() {
        tiers.removeIf(List::isEmpty);
        tiers.forEach(Collections::sort);
    }
}
