package org.parley.cli.internal.terminal;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.SeatClaim;
import org.parley.client.meeting.Slot;

/** A meeting as text and as JSON. */
public final class MeetingText {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEE d MMM yyyy", Locale.ENGLISH);
    private static final DateTimeFormatter MOMENT =
            DateTimeFormatter.ofPattern("EEE d MMM yyyy, HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);

    private MeetingText() {}

    public static Map<String, @Nullable Object> json(Meeting meeting) {
        Details details = meeting.details();
        Method method = meeting.method();
        List<Participant> reseated = meeting.withNewAccount();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("id", meeting.id());
        json.put("title", details.title());
        json.put("place", details.place());
        json.put("notes", details.notes());
        json.put("zone", details.zone().getId());
        json.put("organiser", meeting.organiser().email());
        json.put("state", Wording.spelling(meeting.state()));
        json.put("slots", meeting.slots().stream().map(MeetingText::json).toList());
        json.put("protocol", method.protocol());
        json.put("rule", Wording.spelling(method.rule()));
        json.put("levels", method.levels());
        json.put("quorum", orNull(method.quorum()));
        json.put("minKeyholders", method.keyholders() == Method.EVERYONE ? null : Integer.valueOf(method.keyholders()));
        json.put("keyholders", meeting.keyholders().stream().map(Contact::email).toList());
        json.put("fallbacks", method.fallbacks());
        json.put("fallbacksLeft", meeting.fallbacksLeft());
        json.put("open", meeting.openToAnyone());
        json.put("deadline", meeting.deadline().map(Instant::toString).orElse(null));
        json.put("minAnswers", meeting.minAnswers());
        json.put(
                "participants",
                meeting.participants().stream()
                        .map(person -> json(person, reseated.contains(person)))
                        .toList());
        json.put(
                "waitingFor",
                meeting.waitingFor().stream().map(Participant::email).toList());
        json.put(
                "notCounted",
                meeting.notCounted().stream().map(Participant::email).toList());
        json.put("score", orNull(meeting.score()));
        json.put(
                "winners",
                meeting.winners().stream().map(slot -> numberOf(meeting, slot)).toList());
        json.put("yeses", orNull(meeting.yeses()));
        json.put(
                "tied",
                meeting.tied().stream().map(slot -> numberOf(meeting, slot)).toList());
        Map<Integer, Map<String, Integer>> ranks = new TreeMap<>();
        meeting.winnersRanks().forEach((slot, given) -> ranks.put(numberOf(meeting, slot), given));
        json.put("ranks", ranks);
        json.put("reveals", meeting.reveals());
        json.put("task", Wording.spelling(meeting.task()));
        // Inviting is an option of the subcommand edit.
        json.put(
                "actions",
                meeting.actions().stream()
                        .filter(action -> action != MeetingAction.INVITE)
                        .map(Wording::spelling)
                        .toList());
        json.put(
                "claims",
                meeting.claims().stream()
                        .map(claim -> new TreeMap<>(Map.of(
                                "email",
                                claim.contact().email(),
                                "name",
                                claim.contact().name(),
                                "code",
                                claim.code(),
                                "seated",
                                claim.seated(),
                                "mine",
                                claim.mine())))
                        .toList());
        json.put("warnings", meeting.warnings());
        json.put("unsent", meeting.unsent());
        json.put("problem", meeting.problem().or(meeting::notice).orElse(null));
        return json;
    }

    /** One line on where the meeting stands and what to do about it. */
    public static String summary(Meeting meeting) {
        String id = Wording.shortId(meeting.id());
        String state = switch (meeting.state()) {
            case OPEN -> meeting.waitingFor().isEmpty() ? "open" : "open, waiting for " + labels(meeting.waitingFor());
            case TOO_FEW -> "fewer than " + meeting.minAnswers() + " answers";
            case FINISHING ->
                "closed, waiting for " + labels(meeting.waitingFor()) + " to connect"
                        + (meeting.dueNow().equals(meeting.waitingFor()) ? "" : ", first " + labels(meeting.dueNow()));
            case NEEDS_CONSENT -> "a rerun waits for " + labels(meeting.waitingFor()) + " to agree";
            case TIED -> "tied between slots " + numbersOf(meeting, meeting.winners());
            case DECIDED ->
                "decided: " + when(meeting.winners().get(0), meeting.details().zone());
            case NO_SLOT ->
                "no slot suits everyone" + (meeting.mayRerun() ? "; try `parley meeting rerun " + id + "`" : "");
            case FAILED, CANCELLED, DROPPED ->
                Wording.spelling(meeting.state())
                        + meeting.problem().map(problem -> ": " + problem).orElse("");
        };
        return state
                + switch (meeting.task()) {
                    case NONE -> "";
                    case ANSWER -> "; see `parley meeting show " + id + "` and answer";
                    case AGREE -> "; `parley meeting agree " + id + "` or decline";
                    case PICK -> "; `parley meeting pick " + id + " SLOT`";
                    case CHOOSE -> "; several accounts claim one address, see `parley meeting show " + id + "`";
                    case DROP -> "; someone's app has sent a bad step, see `parley meeting show " + id + "`";
                    case EXTEND_OR_CANCEL ->
                        "; " + wayToMoreAnswers(meeting, id) + "`parley meeting cancel " + id + "`";
                    case CONNECT ->
                        meeting.unsent()
                                ? "; your answer is kept until `parley sync` can send it"
                                : "; run `parley sync`";
                }
                + (meeting.reminded().isPresent() ? " (" + meeting.organiser().name() + " reminds you)" : "")
                + meeting.notice().map(notice -> ". " + notice).orElse("");
    }

    public static String news(Meeting meeting) {
        return "Meeting " + Wording.shortId(meeting.id()) + " ("
                + meeting.details().title() + "): " + summary(meeting);
    }

    public static List<String> details(Meeting meeting) {
        Details details = meeting.details();
        List<String> lines = new ArrayList<>(
                List.of(details.title(), "Meeting " + meeting.id() + ", organised by " + meeting.organiser()));
        if (!details.place().isEmpty()) {
            lines.add("Place: " + details.place());
        }
        details.notes().lines().forEach(line -> lines.add("| " + line));
        meeting.deadline()
                .ifPresent(deadline -> lines.add(
                        "Deadline: " + MOMENT.format(deadline.atZone(details.zone())) + " (" + details.zone() + ")"));
        lines.add("");
        lines.add("Slots, in " + details.zone() + ":");
        meeting.slots().forEach(slot -> lines.add(slotLine(meeting, slot)));
        lines.add("");
        List<Participant> reseated = meeting.withNewAccount();
        for (Participant person : meeting.participants()) {
            lines.add("  "
                    + person.name()
                            .map(name -> name + " <" + person.email() + ">")
                            .orElse(person.email()) + ": " + Wording.spelling(person.status())
                    + (person.required() ? "" : ", optional")
                    + (meeting.keyholders().stream()
                                    .anyMatch(holder -> holder.email().equals(person.email()))
                            ? ", holds a key"
                            : "")
                    + (reseated.contains(person) ? ", with a new account" : "")
                    + (person.confirmed() || person.name().isEmpty() ? "" : ", address not confirmed"));
        }
        lines.addAll(claimLines(meeting));
        lines.add("");
        lines.add("State: " + summary(meeting));
        meeting.waitingSentence().ifPresent(lines::add);
        meeting.myPart().ifPresent(lines::add);
        lines.addAll(meeting.warnings());
        meeting.scoreMeaning().ifPresent(lines::add);
        lines.addAll(fallbackLines(meeting));
        meeting.winnersRanks()
                .forEach((slot, given) -> lines.add("Ranks of slot " + numberOf(meeting, slot) + ": " + given));
        if (!meeting.notCounted().isEmpty()) {
            lines.add("Not counted: " + labels(meeting.notCounted()));
        }
        if (meeting.mayAnswer() || meeting.task() == Meeting.Task.AGREE) {
            lines.add(meeting.reveals());
        }
        if (meeting.task() == Meeting.Task.ANSWER) {
            String command = "parley meeting answer " + Wording.shortId(meeting.id()) + " SLOT…";
            lines.add(
                    meeting.method().rule() == Rule.AVAILABILITY
                            ? "Answer with the slots that are a yes: " + command + " [--if-need-be SLOT…]"
                            : "Answer with slot numbers, best first: " + command);
            meeting.keyChoice()
                    .ifPresent(
                            choice -> lines.addAll(List.of(choice.asKeyholder(), "With --once: " + choice.asGuest())));
        }
        return lines;
    }

    public static void share(String id, Invitation invitation, Terminal terminal, JsonOption json) {
        Map<String, String> fields =
                new TreeMap<>(Map.of("id", id, "link", invitation.link(), "message", invitation.message()));
        invitation.webLink().ifPresent(link -> fields.put("webLink", link));
        json.print(terminal, fields, () -> invitation.message().lines().forEach(terminal::print));
    }

    private static String wayToMoreAnswers(Meeting meeting, String id) {
        if (meeting.actions().contains(MeetingAction.EXTEND)) {
            return "`parley meeting extend " + id + "` or ";
        }
        return meeting.actions().contains(MeetingAction.INVITE)
                ? "`parley meeting edit " + id + " --invite EMAIL` or "
                : "";
    }

    private static List<String> fallbackLines(Meeting meeting) {
        String id = Wording.shortId(meeting.id());
        List<String> lines = new ArrayList<>();
        if (meeting.state() == Meeting.State.DECIDED && meeting.actions().contains(MeetingAction.PICK)) {
            lines.add("To move it among the slots that tied (" + numbersOf(meeting, meeting.tied())
                    + "): parley meeting pick " + id + " SLOT");
        }
        if (meeting.actions().contains(MeetingAction.NEXT)) {
            lines.add("If the time falls through: parley meeting next " + id);
        }
        meeting.cancelledTime()
                .ifPresent(slot -> lines.add(
                        "It was planned for " + when(slot, meeting.details().zone())
                                + ". For your calendar's cancellation: parley meeting export " + id));
        return lines;
    }

    private static List<String> claimLines(Meeting meeting) {
        List<String> lines = new ArrayList<>();
        if (meeting.task() == Meeting.Task.CHOOSE) {
            lines.addAll(List.of("", "Several accounts have joined under one address:"));
            meeting.claims().forEach(claim -> lines.add("  " + claim.code() + "  " + claim.contact()));
            lines.add("Ask the person for their code, then: parley meeting choose " + Wording.shortId(meeting.id())
                    + " CODE");
        }
        meeting.claims().stream()
                .filter(SeatClaim::mine)
                .forEach(claim -> lines.addAll(List.of(
                        "",
                        "Another account has joined under your address. If that is you on another device, go on there.",
                        "Otherwise tell " + meeting.organiser().name() + " your code: " + claim.code())));
        return lines;
    }

    private static String slotLine(Meeting meeting, Slot slot) {
        String theirs = when(slot, meeting.details().zone());
        String here = when(slot, ZoneId.systemDefault());
        String answer = meeting.myAnswer()
                .filter(given -> given.seen().contains(slot))
                .map(given -> "  " + ownAnswer(meeting.method().rule(), given, slot))
                .orElse("");
        return String.format(
                Locale.ROOT,
                "%s%3d  %s%s%s",
                meeting.winners().contains(slot) ? "*" : " ",
                numberOf(meeting, slot),
                theirs,
                here.equals(theirs) ? "" : "  (here: " + here + ")",
                answer);
    }

    private static String ownAnswer(Rule rule, Answer given, Slot slot) {
        if (given.ifNeedBe().contains(slot)) {
            return "you can if need be";
        }
        return IntStream.range(0, given.tiers().size())
                .filter(tier -> given.tiers().get(tier).contains(slot))
                .mapToObj(tier -> rule == Rule.AVAILABILITY ? "you said yes" : "your choice " + (tier + 1))
                .findFirst()
                .orElse("you can't come");
    }

    private static String numbersOf(Meeting meeting, List<Slot> slots) {
        return slots.stream().map(slot -> "" + numberOf(meeting, slot)).collect(joining(", "));
    }

    private static String when(Slot slot, ZoneId zone) {
        ZonedDateTime start = slot.start().atZone(zone);
        ZonedDateTime end = slot.end().atZone(zone);
        boolean shownTwice =
                zone.getRules().getValidOffsets(start.toLocalDateTime()).size() > 1;
        return slot.day()
                .map(day -> DAY.format(day) + ", all day")
                .orElseGet(() ->
                        MOMENT.format(start) + (shownTwice ? start.getOffset().toString() : "") + " to "
                                + (end.toLocalDate().equals(start.toLocalDate()) ? CLOCK : MOMENT).format(end));
    }

    private static Map<String, String> json(Slot slot) {
        Map<String, String> json = new LinkedHashMap<>();
        json.put("start", slot.start().toString());
        json.put("end", slot.end().toString());
        slot.day().ifPresent(day -> json.put("day", day.toString()));
        return json;
    }

    private static Map<String, @Nullable Object> json(Participant person, boolean newAccount) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("email", person.email());
        json.put("name", person.name().orElse(null));
        json.put("confirmed", person.confirmed());
        json.put("newAccount", newAccount);
        json.put("required", person.required());
        json.put("status", Wording.spelling(person.status()));
        return json;
    }

    private static int numberOf(Meeting meeting, Slot slot) {
        return meeting.slots().indexOf(slot) + 1;
    }

    private static String labels(List<Participant> people) {
        int shown = people.size() > 6 ? 5 : people.size();
        return people.stream().limit(shown).map(Participant::label).collect(joining(", "))
                + (shown < people.size() ? " and " + (people.size() - shown) + " more" : "");
    }

    private static @Nullable Integer orNull(OptionalInt number) {
        return number.isPresent() ? Integer.valueOf(number.getAsInt()) : null;
    }
}
