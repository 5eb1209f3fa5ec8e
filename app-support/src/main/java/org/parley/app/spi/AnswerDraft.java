package org.parley.app.spi;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Slot;

/** An answer in the making: tiers of slots, best first. It outlives the screens that show it. */
public final class AnswerDraft {
    private static final String IF_NEED_BE = "if need be ";
    private static final String NOTHING_TICKED = "none";

    private final List<List<Slot>> tiers = new ArrayList<>();
    /** The names of the ticked slots that the user would rather avoid. */
    private final Set<String> ifNeedBe = new HashSet<>();

    private final boolean ties;
    private final Optional<Answer> basis;
    private final List<String> untouched;
    private final Set<Slot> added = new HashSet<>();
    private List<Slot> shown;
    private Optional<Clashes> clashes = Optional.empty();
    private Optional<String> refusal = Optional.empty();

    /** Starts from the user's standing answer, or from what was {@code kept} from {@link #edits}. */
    public AnswerDraft(Optional<Answer> basis, List<Slot> slots, boolean ties, List<String> kept) {
        this.ties = ties;
        this.basis = basis;
        this.shown = basis.map(Answer::seen).orElse(slots);
        basis.map(Answer::tiers).orElse(List.of()).forEach(tier -> tiers.add(new ArrayList<>(tier)));
        basis.map(Answer::ifNeedBe).orElse(List.of()).forEach(slot -> mark(slot, SlotMark.IF_NEED_BE));
        adaptTo(slots);
        untouched = lines();
        if (!kept.isEmpty()) {
            tiers.clear();
            ifNeedBe.clear();
            for (String line : kept) {
                List<Slot> named = shown.stream()
                        .filter(slot -> line.contains(nameOf(slot)))
                        .collect(toList());
                if (line.startsWith(IF_NEED_BE)) {
                    named.forEach(slot -> ifNeedBe.add(nameOf(slot)));
                } else {
                    tiers.add(new ArrayList<>(named));
                }
            }
            tidy();
        }
    }

    /** What the user has for this meeting so far. From now on {@code unsent} keeps it, until {@link #forget}. */
    public static AnswerDraft resume(Meeting meeting, UnsentEdits unsent) {
        AnswerDraft draft = new AnswerDraft(
                meeting.myAnswer(), meeting.slots(), meeting.allowsTies(), unsent.recall(keptAs(meeting)));
        unsent.follow(keptAs(meeting), draft::edits);
        return draft;
    }

    /** Whether the user has changed ticks in this meeting and not sent them. */
    public static boolean isKept(Meeting meeting, UnsentEdits unsent) {
        return !unsent.recall(keptAs(meeting)).isEmpty();
    }

    public static void forget(Meeting meeting, UnsentEdits unsent) {
        unsent.forget(keptAs(meeting));
    }

    private static String keptAs(Meeting meeting) {
        return "answer/" + meeting.id();
    }

    /** Whether the user has answered elsewhere since, and has done nothing here that could be lost. */
    public boolean isOvertakenIn(Meeting meeting) {
        return !meeting.myAnswer().equals(basis) && edits().isEmpty();
    }

    /** What to keep across a restart: a line for each tier and one for "if need be", unless nothing has been changed. */
    public List<String> edits() {
        return lines().equals(untouched) ? List.of() : lines().isEmpty() ? List.of(NOTHING_TICKED) : lines();
    }

    /** Why the last attempt to send it was refused. */
    public Optional<String> refusal() {
        return refusal;
    }

    public void setRefusal(Optional<String> why) {
        refusal = why;
    }

    private List<String> lines() {
        List<String> lines = tiers.stream().map(AnswerDraft::namesOf).collect(Collectors.toCollection(ArrayList::new));
        List<Slot> reluctant = slotsMarked(SlotMark.IF_NEED_BE);
        if (!reluctant.isEmpty()) {
            lines.add(IF_NEED_BE + namesOf(reluctant));
        }
        return lines;
    }

    private static String namesOf(List<Slot> slots) {
        return slots.stream().map(AnswerDraft::nameOf).collect(joining(" "));
    }

    /** Without its end, so that a tick survives a change of the meeting's length. */
    private static String nameOf(Slot slot) {
        return "[" + slot.day().map(LocalDate::toString).orElse(slot.start().toString()) + "]";
    }

    /** The answer for these slots. Ticks on any others are dropped. */
    public Answer answer(List<Slot> slots) {
        adaptTo(slots);
        List<Slot> reluctant = slotsMarked(SlotMark.IF_NEED_BE);
        return reluctant.isEmpty()
                ? new Answer(slots, tiers)
                : Answer.availability(slots, slotsMarked(SlotMark.YES), reluctant);
    }

    /** Follows an edit by the organiser: ticks stay with their start, and what is new is remembered as such. */
    public void adaptTo(List<Slot> slots) {
        if (slots.equals(shown)) {
            return;
        }
        slots.stream().filter(slot -> !shown.contains(slot)).forEach(added::add);
        added.retainAll(slots);
        Map<String, Slot> byName =
                slots.stream().collect(Collectors.toMap(AnswerDraft::nameOf, slot -> slot, (first, second) -> first));
        tiers.replaceAll(tier -> tier.stream()
                .map(slot -> slots.contains(slot) ? slot : byName.get(nameOf(slot)))
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new)));
        tidy();
        shown = slots;
        // The calendar was checked against other times, and would pass the new ones off as free.
        clashes = Optional.empty();
    }

    /** The slots that have appeared or changed since the user last answered, or first looked. */
    public Set<Slot> added() {
        return Set.copyOf(added);
    }

    public boolean allowsTies() {
        return ties;
    }

    public List<Slot> inOrder() {
        return tiers.stream().flatMap(List::stream).collect(toList());
    }

    /** From 0 for the best, or -1 if the slot is not ticked. */
    public int tierOf(Slot slot) {
        return IntStream.range(0, tiers.size())
                .filter(tier -> tiers.get(tier).contains(slot))
                .findFirst()
                .orElse(-1);
    }

    /** A new tick joins the last tier, so that someone who does not care to rank need not. */
    public void tick(Slot slot, boolean on) {
        ifNeedBe.remove(nameOf(slot));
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

    public SlotMark markOf(Slot slot) {
        if (tierOf(slot) < 0) {
            return SlotMark.NO;
        }
        return ifNeedBe.contains(nameOf(slot)) ? SlotMark.IF_NEED_BE : SlotMark.YES;
    }

    public void mark(Slot slot, SlotMark mark) {
        tick(slot, mark != SlotMark.NO);
        if (mark == SlotMark.IF_NEED_BE) {
            ifNeedBe.add(nameOf(slot));
        }
    }

    /** In time order. */
    public List<Slot> slotsMarked(SlotMark mark) {
        return shown.stream().filter(slot -> markOf(slot) == mark).collect(toList());
    }

    /** How many slots have each mark. */
    public String counts() {
        return Stream.of(SlotMark.values())
                .map(mark -> mark.label() + ": " + slotsMarked(mark).size())
                .collect(joining(" · "));
    }

    /** Half a step up (-1) or down (1): out of a tie, or into one with the neighbours. Without ties, past the neighbour. */
    public void move(Slot slot, int direction) {
        int tier = tierOf(slot);
        int neighbour = tier + direction;
        if (tiers.get(tier).size() > 1) {
            place(slot, direction < 0 ? tier : tier + 1, false);
        } else if (neighbour >= 0 && neighbour < tiers.size()) {
            place(slot, ties || direction < 0 ? neighbour : neighbour + 1, ties);
        }
    }

    /** Puts the slot into that tier, or into a new one just before it. */
    public void place(Slot slot, int tier, boolean join) {
        tiers.forEach(each -> each.remove(slot));
        if (!join) {
            tiers.add(tier, new ArrayList<>());
        }
        tiers.get(tier).add(slot);
        tidy();
    }

    /** Whether the user's calendar, if it has been {@linkplain #heed heeded}, rules the slot out. */
    public boolean isBusy(Slot slot) {
        return clashes.filter(found -> found.busy().contains(slot)).isPresent();
    }

    public void tickAllFree() {
        shown.stream().filter(slot -> !isBusy(slot) && tierOf(slot) < 0).forEach(slot -> tick(slot, true));
    }

    public Optional<Clashes> clashes() {
        return clashes;
    }

    /** Remembers the calendar's verdict, and unticks what is busy. */
    public void heed(Clashes found) {
        clashes = Optional.of(found);
        found.busy().forEach(slot -> tick(slot, false));
    }

    private void tidy() {
        tiers.removeIf(List::isEmpty);
        tiers.forEach(Collections::sort);
    }
}
