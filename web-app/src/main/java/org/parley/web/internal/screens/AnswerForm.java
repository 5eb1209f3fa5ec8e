package org.parley.web.internal.screens;

import static org.parley.app.spi.Words.tr;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.parley.api.BadInputException;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.Dates;
import org.parley.app.spi.SlotMark;
import org.parley.client.calendar.BusyTimes;
import org.parley.client.files.UserFile;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Fields;

/** One meeting's grid, and the user's ticks on it. */
final class AnswerForm {
    private final AnswerDraft draft;
    private final ZoneId here = ZoneId.systemDefault();
    private AnswerTerms offer;

    /** {@code kept} is what the page has stored of an earlier {@link #view}. */
    AnswerForm(AnswerTerms offer, List<String> kept) {
        this.offer = offer;
        this.draft = new AnswerDraft(offer.myAnswer(), offer.slots(), offer.allowsTies(), kept);
    }

    void follow(AnswerTerms fresh) {
        offer = fresh;
        draft.adaptTo(fresh.slots());
    }

    boolean isOvertakenIn(Meeting meeting) {
        return draft.isOvertakenIn(meeting);
    }

    boolean hasEdits() {
        return !draft.edits().isEmpty();
    }

    /** Gives the slot the mark that is named, or else the next one. */
    Fields mark(Fields arguments) {
        Slot slot = slotIn(arguments);
        SlotMark mark = arguments
                .optional("mark", Fields::text)
                .map(SlotMark::valueOf)
                .orElseGet(() -> draft.markOf(slot).next(offer.threeWay()));
        if (mark != draft.markOf(slot)) {
            draft.mark(slot, mark);
        }
        return new Fields().put("mark", mark.name()).put("said", Dates.slot(slot, here) + ": " + mark.label());
    }

    void move(Fields arguments) {
        draft.move(slotIn(arguments), arguments.integer("direction", -1, 1));
    }

    void tickAllFree() {
        draft.tickAllFree();
    }

    Fields heedCalendars(Fields arguments, Optional<String> me) {
        List<UserFile> files = arguments.list(
                "files",
                Fields.class,
                file -> new UserFile(file.text("name"), file.bytes("content").toArray()));
        Clashes clashes = Clashes.of(offer.slots(), BusyTimes.read(files, here, me, List.of()), here);
        draft.heed(clashes);
        return new Fields()
                .put(
                        "summary",
                        tr("web.imported", clashes.busy().size(), offer.slots().size()))
                .putAll("problems", clashes.problems(), line -> line);
    }

    Answer answer(Fields arguments) {
        requireShown(arguments);
        return draft.answer(offer.slots());
    }

    Fields view() {
        Map<LocalDate, List<Slot>> days = new TreeMap<>();
        offer.slots()
                .forEach(slot -> days.computeIfAbsent(Dates.dayOf(slot, here), day -> new ArrayList<>())
                        .add(slot));
        Set<Slot> added = draft.added();
        boolean ranked = offer.ranked() && !offer.threeWay();
        boolean abroad = offer.slots().stream()
                .anyMatch(
                        slot -> !slot.day().isPresent() && !offsetOf(slot, here).equals(offsetOf(slot, offer.zone())));
        return new Fields()
                .put("version", offer.version())
                .putAll("edits", draft.edits(), line -> line)
                .put("threeWay", offer.threeWay())
                .put(
                        "zone",
                        abroad
                                ? tr("web.zones", Dates.zone(here), Dates.zone(offer.zone()))
                                : offer.slots().stream()
                                                .allMatch(slot -> slot.day().isPresent())
                                        ? ""
                                        : tr("web.zone", Dates.zone(here)))
                .put("fresh", !added.isEmpty())
                .put("none", draft.inOrder().isEmpty())
                .put(
                        "counts",
                        offer.threeWay()
                                ? draft.counts()
                                : tr("slots.count", draft.inOrder().size()))
                .put("reveals", offer.reveals())
                .put("ranked", ranked)
                .put("ties", offer.allowsTies())
                .putAll("ranking", ranked ? draft.inOrder() : List.of(), this::rank)
                .putAll(
                        "days",
                        days.entrySet(),
                        day -> new Fields()
                                .put("weekday", Dates.weekday(day.getKey()))
                                .put("date", Dates.dayOfMonth(day.getKey()))
                                .putAll(
                                        "cells",
                                        day.getValue(),
                                        slot -> cell(slot, abroad).put("fresh", added.contains(slot))));
    }

    private static ZoneOffset offsetOf(Slot slot, ZoneId zone) {
        return zone.getRules().getOffset(slot.start());
    }

    private Fields cell(Slot slot, boolean abroad) {
        return new Fields()
                .put("slot", offer.slots().indexOf(slot))
                .put("hours", Dates.hours(slot, here))
                .put(
                        "theirs",
                        abroad && !slot.day().isPresent()
                                ? Dates.zone(offer.zone()) + ": "
                                        + Dates.time(slot.start()
                                                .atZone(offer.zone())
                                                .toLocalTime())
                                : "")
                .put("mark", draft.markOf(slot).name())
                .put("busy", draft.isBusy(slot));
    }

    private Fields rank(Slot slot) {
        return new Fields()
                .put("slot", offer.slots().indexOf(slot))
                .put("label", Dates.slot(slot, here))
                .put("place", tr("rank.place", Math.min(offer.method().levels(), draft.tierOf(slot) + 1)));
    }

    private Slot slotIn(Fields arguments) {
        requireShown(arguments);
        return offer.slots().get(arguments.integer("slot", 0, offer.slots().size() - 1));
    }

    private void requireShown(Fields arguments) {
        if (!arguments.text("version").equals(offer.version())) {
            throw new BadInputException(tr("web.changed"));
        }
    }
}
