package org.parley.app.spi;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

/** The first three steps of a meeting that has not been made yet, as they are kept across a restart. */
public record ProposalDraft(Details details, List<Slot> slots, List<Invitee> people, boolean open, boolean attending) {
    public static final String NAME = "proposal/1";

    private static final int FIXED_LINES = 8;

    public static ProposalDraft from(Proposal proposal) {
        return new ProposalDraft(
                proposal.details(), proposal.slots(), proposal.invitees(), proposal.open(), proposal.attending());
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(
                details.title(),
                details.place(),
                details.notes(),
                details.zone().getId(),
                details.duration().toString(),
                String.valueOf(open),
                String.valueOf(attending),
                lineOf(slots)));
        people.forEach(person -> lines.add(person.need() + " " + person.email()));
        return lines;
    }

    /** The slots' days and starts, without their length. */
    public static String lineOf(List<Slot> slots) {
        return slots.stream()
                .map(slot ->
                        slot.day().map(LocalDate::toString).orElse(slot.start().toString()))
                .collect(joining(" "));
    }

    /** The slots of a {@linkplain #lineOf line}, in a meeting with that zone and length. */
    public static List<Slot> slotsIn(String line, ZoneId zone, Duration length) {
        return Stream.of(line.split(" ", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.contains("T")
                        ? Slot.at(Instant.parse(word), length)
                        : Slot.wholeDay(LocalDate.parse(word), zone))
                .collect(toList());
    }

    public static Optional<ProposalDraft> of(List<String> lines) {
        if (lines.size() < FIXED_LINES) {
            return Optional.empty();
        }
        Details details = new Details(
                lines.get(0), lines.get(1), lines.get(2), ZoneId.of(lines.get(3)), Duration.parse(lines.get(4)));
        List<Slot> slots = slotsIn(lines.get(7), details.zone(), details.duration());
        List<Invitee> people = lines.stream()
                .skip(FIXED_LINES)
                .map(line -> line.split(" ", 2))
                .map(parts -> new Invitee(parts[1], Invitee.Need.valueOf(parts[0])))
                .collect(toList());
        return Optional.of(new ProposalDraft(
                details, slots, people, Boolean.parseBoolean(lines.get(5)), Boolean.parseBoolean(lines.get(6))));
    }
}
