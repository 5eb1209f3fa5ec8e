package org.parley.cli.internal.demo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

/** The story of {@code parley demo --protocol tally}: a meeting with the apps' defaults, and then its next best time. */
public final class MeetingDemo {
    /** @param marks one letter a slot: y for yes, i for if need be, n for no */
    private record Member(String name, String marks) {
        Answer answerTo(List<Slot> slots) {
            return Answer.availability(slots, marked(slots, 'y'), marked(slots, 'i'));
        }

        private List<Slot> marked(List<Slot> slots, char mark) {
            return IntStream.range(0, slots.size())
                    .filter(index -> marks.charAt(index) == mark)
                    .mapToObj(slots::get)
                    .toList();
        }
    }

    private static final List<Member> MEMBERS = List.of(
            new Member("Ada", "yyny"),
            new Member("Ben", "niyy"),
            new Member("Cleo", "yynn"),
            new Member("Dev", "nyiy"),
            new Member("Eve", "yini"));
    private static final String SILENT = "Finn";
    private static final Map<Character, String> MARKS = Map.of('y', "yes", 'i', "if need be", 'n', "no");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("EEE HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private final Sandbox sandbox;
    private final Terminal terminal;
    private final List<Client> keyholders = new ArrayList<>();

    public MeetingDemo(Sandbox sandbox, Terminal terminal) {
        this.sandbox = sandbox;
        this.terminal = terminal;
    }

    public void run() {
        List<Client> clients =
                MEMBERS.stream().map(member -> sandbox.register(member.name())).toList();
        Meetings organiser = clients.get(0).meetings();
        Meeting made = organiser.create(proposal());
        List<String> times =
                made.slots().stream().map(slot -> TIME.format(slot.start())).toList();
        terminal.say("Ada offers four times to five others, through real servers. Nobody sees anyone's answer:");
        terminal.say(row("", times.stream(), ""));
        for (int index = 0; index < MEMBERS.size(); index++) {
            answer(MEMBERS.get(index), clients.get(index), made.id());
        }
        terminal.say("");
        terminal.say(SILENT + " never answers, so Ada closes the meeting. Only the keyholders come back.");
        organiser.close(made.id());
        finish("Agreed time", made.id());
        terminal.say("");
        terminal.say("That time falls through, and Ada asks for the next best. Again no guest is needed.");
        organiser.next(made.id());
        finish("Next best", made.id());
        clients.forEach(Client::close);
        terminal.print("");
        RelayView.describe(sandbox.servers().relaySettings(), times).forEach(terminal::print);
    }

    private void answer(Member member, Client client, String id) {
        client.refresh();
        Meeting meeting = client.meetings().get(id);
        Answer answer = member.answerTo(meeting.slots());
        Optional<KeyChoice> choice = meeting.keyChoice();
        if (choice.isPresent()) {
            client.meetings().answerAsGuest(id, answer, choice.get().keyholders());
        } else {
            client.meetings().answer(id, answer);
            keyholders.add(client);
        }
        client.sync();
        terminal.say(row(
                member.name(),
                member.marks().chars().mapToObj(mark -> requireNonNull(MARKS.get((char) mark))),
                choice.isPresent() ? "a guest: done" : "holds a key"));
    }

    private void finish(String label, String id) {
        keyholders.forEach(Client::sync);
        Meeting meeting = keyholders.get(keyholders.size() - 1).meetings().get(id);
        terminal.print(label + ": " + TIME.format(meeting.winners().get(0).start()) + ". "
                + meeting.scoreMeaning().orElseThrow());
        keyholders.get(0).sync();
    }

    private static String row(String name, Stream<String> cells, String role) {
        return (String.format("  %-6s", name)
                        + cells.map(cell -> String.format("%-12s", cell)).collect(joining())
                        + role)
                .stripTrailing();
    }

    private static Proposal proposal() {
        Details details = new Details("Committee", "", "", ZoneId.of("UTC"), Duration.ofHours(1));
        LocalDate monday = LocalDate.now(ZoneOffset.UTC).with(TemporalAdjusters.next(DayOfWeek.MONDAY));
        List<Slot> slots = IntStream.range(0, MEMBERS.get(0).marks().length())
                .mapToObj(day ->
                        Slot.at(monday.plusDays(day).atTime(18, 0).toInstant(ZoneOffset.UTC), details.duration()))
                .toList();
        List<Invitee> invitees = Stream.concat(MEMBERS.stream().skip(1).map(Member::name), Stream.of(SILENT))
                .map(name -> new Invitee(Sandbox.emailOf(name), Invitee.Need.BY_RULE))
                .toList();
        return Proposal.of(details, slots, invitees).withMethod(Method.availability());
    }
}
