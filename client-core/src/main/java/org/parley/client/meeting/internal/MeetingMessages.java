package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.MeetingSchedule;
import org.parley.client.text.spi.Texts;

/** Words what the organiser sends by their own means. Times are in the meeting's zone, since the readers' are not known. */
record MeetingMessages(Meeting meeting, String me, Optional<String> webUrl) {
    /** Mail programs cut a long {@code mailto:} address off, and the link comes after the list. */
    private static final int DAYS_LISTED = 10;

    private static final int TIMES_LISTED = 8;

    /** The paragraphs that say when and where it could be, and what is expected by when. */
    static List<String> terms(MeetingSchedule schedule, Method method) {
        Details details = schedule.details();
        List<String> facts = whereAndHowLong(details, schedule.shownSlots());
        schedule.deadline()
                .ifPresent(
                        time -> facts.add(Texts.get("message.deadline", moment(time, details.zone()), details.zone())));
        return Stream.of(offer(schedule.shownSlots(), details.zone()), String.join("\n", facts), expected(method))
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(toList());
    }

    private static String expected(Method method) {
        String answer = switch (method.rule()) {
            case AVAILABILITY -> "message.expected.availability";
            case ATTENDANCE -> "message.expected.tick";
            case SUM, MIN -> "message.expected.rank";
        };
        boolean guests =
                method.keyholders() != Method.EVERYONE && !method.quorum().isPresent();
        return Texts.get(answer) + " "
                + (guests ? Texts.get("message.return.some", method.keyholders()) : Texts.get("message.return.all"));
    }

    MeetingMessage invitation(Invitation invitation) {
        return message(
                "message.subject.invitation",
                meeting.participants().stream().filter(MeetingMessages::owesAnswer),
                List.of(invitation.message()));
    }

    /** {@code invitation} is asked only for someone who has not joined, and is empty if the link was withdrawn. */
    MeetingMessage reminder(Supplier<Optional<Invitation>> invitation) {
        List<Participant> due = meeting.dueNow().stream()
                .filter(person -> !person.email().equals(me))
                .collect(toList());
        List<String> paragraphs = new ArrayList<>();
        boolean linked = false;
        if (meeting.state() == Meeting.State.NEEDS_CONSENT) {
            paragraphs.add(Texts.get("message.remind.agree", title()));
        } else if (due.stream().noneMatch(MeetingMessages::owesAnswer)) {
            paragraphs.add(Texts.get("message.remind.connect", title()));
        } else {
            paragraphs.add(Texts.get("message.remind.answer", title()));
            if (!due.stream().allMatch(MeetingMessages::owesAnswer)) {
                paragraphs.add(Texts.get("message.remind.answered"));
            }
            ZoneId zone = meeting.details().zone();
            Optional<Invitation> link = due.stream().anyMatch(person -> person.status() == Participant.Status.INVITED)
                    ? invitation.get()
                    : Optional.empty();
            linked = link.isPresent();
            if (linked) {
                paragraphs.add(link.get().message());
            } else {
                paragraphs.add(offer(meeting.slots(), zone));
                meeting.deadline()
                        .ifPresent(time -> paragraphs.add(Texts.get("message.deadline", moment(time, zone), zone)));
            }
        }
        if (!linked && meeting.method().isTally()) {
            webUrl.ifPresent(url -> paragraphs.add(1, Texts.get("message.web", url + "/")));
        }
        return message("message.subject.reminder", due.stream(), paragraphs);
    }

    /** The score stays out, since a mail is not encrypted. */
    MeetingMessage decision() {
        Slot slot = meeting.winners().get(0);
        List<String> lines = new ArrayList<>(List.of(Texts.get("message.when", when(slot))));
        lines.addAll(whereAndHowLong(meeting.details(), List.of(slot)));
        return message(
                "message.subject.decided",
                everyone(),
                List.of(Texts.get("message.decided", title()), String.join("\n", lines)));
    }

    MeetingMessage cancellation() {
        String was = meeting.cancelledTime()
                .map(slot -> " " + Texts.get("message.was", when(slot)))
                .orElse("");
        return message("message.subject.cancelled", everyone(), List.of(Texts.get("message.cancelled", title()) + was));
    }

    private MeetingMessage message(String subject, Stream<Participant> to, List<String> paragraphs) {
        return new MeetingMessage(
                to.map(Participant::email).filter(email -> !email.equals(me)).collect(toList()),
                Texts.get(subject, title()),
                String.join("\n\n", paragraphs));
    }

    private Stream<Participant> everyone() {
        return meeting.participants().stream().filter(person -> person.status() != Participant.Status.DROPPED);
    }

    private static boolean owesAnswer(Participant person) {
        return person.status() == Participant.Status.INVITED || person.status() == Participant.Status.JOINED;
    }

    private String title() {
        return meeting.details().title().replace('\n', ' ');
    }

    private String when(Slot slot) {
        ZoneId zone = meeting.details().zone();
        return slot.day()
                .map(day -> day(day) + ", " + Texts.get("message.all-day"))
                .orElseGet(() -> moment(slot.start(), zone) + " (" + zone + ")");
    }

    /** One line a day. */
    private static String offer(List<Slot> slots, ZoneId zone) {
        Map<LocalDate, List<Slot>> days = slots.stream()
                .collect(groupingBy(
                        slot -> slot.day()
                                .orElseGet(() -> slot.start().atZone(zone).toLocalDate()),
                        TreeMap::new,
                        toList()));
        List<String> lines = new ArrayList<>(List.of(Texts.get("message.offer", zone)));
        days.entrySet().stream()
                .limit(DAYS_LISTED)
                .forEach(day -> lines.add("- " + day(day.getKey()) + ": " + starts(day.getValue(), zone)));
        if (days.size() > DAYS_LISTED) {
            lines.add("- " + Texts.get("message.more-days", day(Collections.max(days.keySet()))));
        }
        return String.join("\n", lines);
    }

    private static String starts(List<Slot> slots, ZoneId zone) {
        return slots.stream()
                        .limit(TIMES_LISTED)
                        .map(slot -> slot.day().isPresent() ? Texts.get("message.all-day") : clock(slot.start(), zone))
                        .collect(joining(", "))
                + (slots.size() > TIMES_LISTED ? ", …" : "");
    }

    private static List<String> whereAndHowLong(Details details, List<Slot> slots) {
        List<String> lines = new ArrayList<>();
        if (slots.stream().anyMatch(slot -> !slot.day().isPresent())) {
            long minutes = details.duration().toMinutes();
            lines.add(
                    minutes % 60 == 0
                            ? Texts.get("message.hours", minutes / 60)
                            : Texts.get("message.minutes", minutes));
        }
        if (!details.place().isEmpty()) {
            lines.add(Texts.get("message.place", details.place().replace('\n', ' ')));
        }
        return lines;
    }

    private static String moment(Instant time, ZoneId zone) {
        return day(time.atZone(zone).toLocalDate()) + ", " + clock(time, zone);
    }

    /** With the offset where the clocks show that time twice. */
    private static String clock(Instant time, ZoneId zone) {
        ZonedDateTime local = time.atZone(zone);
        boolean twice = zone.getRules().getValidOffsets(local.toLocalDateTime()).size() > 1;
        return DateTimeFormatter.ofPattern(twice ? "HH:mmxxx" : "HH:mm", Locale.ROOT)
                .format(local);
    }

    /** In the language of the sentences around it, which is English where the user's own has none. */
    private static String day(LocalDate day) {
        return DateTimeFormatter.ofPattern(Texts.get("message.day-pattern"), new Locale(Texts.get("message.language")))
                .format(day);
    }
}
