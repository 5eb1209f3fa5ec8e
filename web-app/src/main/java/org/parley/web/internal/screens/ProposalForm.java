package org.parley.web.internal.screens;

import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.app.spi.Dates;
import org.parley.app.spi.FormChoices;
import org.parley.app.spi.MethodDraft;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.InvalidMeetingException.Part;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import org.parley.wire.spi.Fields;

/** The form for a meeting, whose values are text as the page's fields hold it. Times are on the clocks of the meeting's zone. */
public record ProposalForm(Fields values) {
    /** A new form's values. */
    static Fields blank() {
        return withMethod(MethodDraft.USUAL, new Fields())
                .put("title", "")
                .put("place", "")
                .put("notes", "")
                .put("zone", ZoneId.systemDefault().getId())
                .put("minutes", "60")
                .putAll("slots", List.of(), slot -> slot)
                .putAll("people", List.of(), person -> person)
                .put("typed", "")
                .put("open", false)
                .put("attending", true);
    }

    static Fields of(Details details, List<Slot> slots) {
        return blank().put("title", details.title())
                .put("place", details.place())
                .put("notes", details.notes())
                .put("zone", details.zone().getId())
                .put("minutes", String.valueOf(details.duration().toMinutes()))
                .putAll(
                        "slots",
                        slots,
                        slot -> slot.day()
                                .map(LocalDate::toString)
                                .orElseGet(() -> onClocks(slot.start(), details.zone())));
    }

    public static Fields of(Proposal proposal) {
        return withMethod(MethodDraft.from(proposal), of(proposal.details(), proposal.slots()))
                .putAll("people", proposal.invitees(), ProposalForm::person)
                .put("open", proposal.open())
                .put("attending", proposal.attending());
    }

    static Fields person(Invitee invitee) {
        return new Fields()
                .put("email", invitee.email())
                .put("need", invitee.need().name());
    }

    /** As a field for a date and time holds it, in the user's own zone. */
    static String local(Instant time) {
        return time.atZone(ZoneId.systemDefault())
                .toLocalDateTime()
                .truncatedTo(ChronoUnit.MINUTES)
                .toString();
    }

    public static Optional<Instant> deadline(String typed) {
        return Optional.of(typed)
                .filter(text -> !text.isEmpty())
                .map(text -> blaming(Part.DEADLINE, () -> Times.instant(text, ZoneId.systemDefault())));
    }

    /** What the form's lists offer, and what its present choices come to. */
    Fields choices() {
        Method method = method();
        return new Fields()
                .put("summary", new MethodDraft(method, Optional.empty(), OptionalInt.empty()).summary())
                .put("hasRanks", FormChoices.hasRanks(method.rule()))
                .putAll(
                        "rules",
                        FormChoices.RULES,
                        rule -> StepDialog.option(rule.name(), tr(FormChoices.keyOf(rule)))
                                .put("hint", tr(FormChoices.keyOf(rule) + ".hint")))
                .putAll(
                        "minutes",
                        FormChoices.lengths(Duration.ofMinutes(number("minutes"))),
                        length -> StepDialog.option(length.toMinutes(), Dates.duration(length)))
                .putAll("zone", FormChoices.zoneIds(zone()), id -> StepDialog.option(id, Dates.city(id)))
                .putAll(
                        "keyholders",
                        FormChoices.keyholders(number("keyholders")),
                        count -> StepDialog.option(count, FormChoices.keyholdersLabel(count)))
                .putAll(
                        "fallbacks",
                        FormChoices.fallbacks(),
                        count -> StepDialog.option(count, FormChoices.fallbacksLabel(count)))
                .putAll(
                        "levels",
                        FormChoices.levels(number("levels")),
                        count -> StepDialog.option(count, String.valueOf(count)))
                .putAll(
                        "least",
                        FormChoices.headCounts(),
                        count -> StepDialog.option(count, FormChoices.leastLabel(count)))
                .putAll(
                        "quorum",
                        FormChoices.headCounts(),
                        count -> StepDialog.option(count, FormChoices.quorumLabel(count)));
    }

    public Details details() {
        return new Details(
                values.text("title"),
                values.text("place"),
                values.text("notes"),
                zone(),
                Duration.ofMinutes(number("minutes")));
    }

    public List<Slot> slots() {
        Details details = details();
        List<Slot> slots = blaming(
                Part.SLOTS,
                () -> values.list(
                        "slots",
                        String.class,
                        text -> text.contains("T")
                                ? Slot.at(Times.instant(text, details.zone()), details.duration())
                                : Slot.wholeDay(Times.date(text), details.zone())));
        if (slots.isEmpty()) {
            throw new InvalidMeetingException(Part.SLOTS, tr("slots.none"));
        }
        return List.copyOf(new TreeSet<>(slots));
    }

    /** Those on the list, and those who are still in the field below it. */
    public List<Invitee> invitees() {
        return blaming(Part.PEOPLE, () -> {
            Map<String, Invitee> people = new LinkedHashMap<>();
            Stream.concat(
                            values
                                    .list(
                                            "people",
                                            Fields.class,
                                            person -> new Invitee(
                                                    person.text("email"), Invitee.Need.valueOf(person.text("need"))))
                                    .stream(),
                            Invitee.parseAll(values.text("typed")).stream())
                    .forEach(person -> people.putIfAbsent(person.email(), person));
            return List.copyOf(people.values());
        });
    }

    public Proposal proposal() {
        Proposal proposal = new Proposal(
                details(),
                slots(),
                invitees(),
                values.flag("open"),
                values.flag("attending"),
                deadline(values.text("deadline")),
                number("least") == 0 ? OptionalInt.empty() : OptionalInt.of(number("least")),
                method());
        if (!FormChoices.hasEnoughPeople(proposal)) {
            throw new InvalidMeetingException(Part.PEOPLE, tr("people.few"));
        }
        return proposal;
    }

    private Method method() {
        return FormChoices.tally(
                Rule.valueOf(values.text("rule")),
                number("levels"),
                number("keyholders"),
                number("fallbacks"),
                number("quorum"));
    }

    private ZoneId zone() {
        return ZoneId.of(values.text("zone"));
    }

    private int number(String name) {
        return Integer.parseInt(values.text(name));
    }

    private static Fields withMethod(MethodDraft how, Fields form) {
        Method method = how.method();
        return form.put("rule", method.rule().name())
                .put("levels", String.valueOf(how.levels()))
                .put("keyholders", String.valueOf(method.keyholders()))
                .put("fallbacks", String.valueOf(method.fallbacks()))
                .put("quorum", String.valueOf(method.quorum().orElse(0)))
                .put("least", String.valueOf(how.minAnswers().orElse(0)))
                .put("deadline", how.deadline().map(ProposalForm::local).orElse(""));
    }

    /** With its offset where the clocks show it twice. */
    private static String onClocks(Instant time, ZoneId zone) {
        ZonedDateTime there = time.atZone(zone);
        return zone.getRules().getTransition(there.toLocalDateTime()) == null
                ? there.toLocalDateTime().toString()
                : there.toOffsetDateTime().toString();
    }

    private static <T> T blaming(Part part, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException e) {
            throw new InvalidMeetingException(part, String.valueOf(e.getMessage()));
        }
    }
}
