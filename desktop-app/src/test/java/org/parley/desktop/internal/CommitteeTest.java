package org.parley.desktop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.awt.Point;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Cell;

/** A committee's meeting with all defaults. The chair and one guest work the real window; every visit of the others is a line here. */
class CommitteeTest extends OnScreen {
    private static final String TITLE = "Committee";
    private static final Point INSIDE = new Point(12, 12);
    private static final int DAYS = 5;
    private static final int HOURS = 3;

    @Test
    void eightPeopleFindATimeAndTheNextBestWithoutTheGuests() throws Exception {
        Client ben = person("Ben");
        Client cleo = person("Cleo");
        Client dev = person("Dev");
        Client eve = person("Eve");
        Client finn = person("Finn");
        Path gusHome = folder.resolve("gus");
        Client.register(ClientSettings.in(gusHome), servers.link, "Gus", "gus@example.org")
                .close();
        startAsAna();
        List<Slot> slots = propose(ben);

        // The chair: yes to the first three days, but to slot 8 only if need be.
        List<Cell> cells = app.all(Cell.class, "cell");
        app.drag(cellOf(cells, 1), INSIDE, cellOf(cells, 9), INSIDE);
        app.drag(cellOf(cells, 8), INSIDE, cellOf(cells, 8), INSIDE);
        app.shows("Yes: 8 · If need be: 1 · No: 6");
        app.shows(tr("role.first"));
        app.inspect("availability");
        app.click("answer.send");
        awaitKeyholders(ben, 1);
        visit(ben, "2 5 8 11 14", "3");
        visit(cleo, "1 5 8 12", "2 15");

        visit(dev, "2 8 10", "5");
        visit(eve, "2 8 13", "");
        visit(finn, "4 8 14", "2 5");
        app.shows(tr("people.answered", 6, 8));
        app.close();
        answerByKeyboardAsGus(gusHome, ben);
        // Eve's change takes the lead from slot 8, and calls nobody back.
        visit(eve, "2 5 13", "");
        assertThat(meeting(ben, TITLE).waitingFor()).map(Participant::email).containsExactly("hal@example.org");

        app.start(Optional.empty());
        app.shows(meeting(ben, TITLE).waitingSentence().orElseThrow());
        app.inspect("committee-open");
        app.click("drop");
        app.shows("\nhal@example.org\n");
        app.click("cancel");
        app.click("close");
        app.shows(tr("close.back", "Ben, Cleo"));
        app.inspect("committee-close");
        app.click("close");
        finishWithOnly(ben, cleo);
        app.inspect("committee-result");
        // Slots 2 and 5 suit all seven, and 5 has five yeses against four.
        String first = export(slots.get(4));
        assertThat(meeting(ben, TITLE).score()).hasValue(7);
        assertThat(meeting(ben, TITLE).yeses()).hasValue(5);

        app.click("tell");
        assertThat(app.textIn("message.to").split(", ", -1)).hasSize(7).contains("hal@example.org");
        app.click("done");

        app.click("next-best");
        app.shows("Ben, Cleo");
        app.inspect("committee-next");
        app.click("next-best");
        finishWithOnly(ben, cleo);
        app.shows(tr("decided.next"));
        String second = export(slots.get(1));
        assertThat(field(second, "UID")).isEqualTo(field(first, "UID"));
        assertThat(Integer.valueOf(field(second, "SEQUENCE"))).isGreaterThan(Integer.valueOf(field(first, "SEQUENCE")));
    }

    private Client person(String name) {
        return servers.person(name, name.toLowerCase(Locale.ROOT) + "@example.org");
    }

    private List<Slot> propose(Client member) {
        app.click("meeting.new");
        app.fill("details.title", TITLE);
        app.click("next");
        app.click("slots.later");
        List<Cell> week = app.all(Cell.class, "cell");
        app.drag(week.get(7 + 1), INSIDE, week.get(HOURS * 7 + DAYS), INSIDE);
        app.shows(tr("slots.count", DAYS * HOURS));
        app.click("next");
        app.fill(
                "people.emails",
                Stream.of("ben", "cleo", "dev", "eve", "finn", "gus", "hal")
                        .map(name -> name + "@example.org")
                        .collect(Collectors.joining(", ")));
        app.click("next");
        app.find(JButton.class, "invitation.copy");
        app.click("done");
        Meeting made = meeting(member, TITLE);
        assertThat(made.method()).isEqualTo(Method.availability());
        return made.slots();
    }

    /** Yes to slots 4 and 5, and to slot 2 if need be. */
    private void answerByKeyboardAsGus(Path home, Client witness) throws Exception {
        try (App gus = new App(home, watch)) {
            gus.start(Optional.empty());
            gus.tabTo("cell");
            gus.press(KeyEvent.VK_RIGHT);
            gus.press(KeyEvent.VK_SPACE);
            gus.press(KeyEvent.VK_SHIFT, KeyEvent.VK_DOWN);
            gus.press(KeyEvent.VK_LEFT);
            gus.press(KeyEvent.VK_SPACE);
            gus.press(KeyEvent.VK_SPACE);
            gus.shows("Yes: 2 · If need be: 1 · No: 12");
            gus.spaceOn("answer.send");
            gus.shows("Ana, Ben");
            gus.press(KeyEvent.VK_ENTER);
            gus.shows(tr("role.missing"));
            gus.click("role.guest");
            gus.inspect("role");
            gus.click("answer.send");
            gus.shows(tr("people.answered", 7, 8));
            gus.inspect("guest-done");
            App.eventually().until(() -> meeting(witness, TITLE).waitingFor().size() == 1);
        }
    }

    /** One visit that answers, as a guest where that is offered. */
    private static void visit(Client person, String yes, String ifNeedBe) {
        Meeting meeting = meeting(person, TITLE);
        List<Slot> slots = meeting.slots();
        Answer answer = Answer.availability(
                slots,
                Answer.parse(slots, yes).yes(),
                ifNeedBe.isEmpty() ? List.of() : Answer.parse(slots, ifNeedBe).yes());
        meeting.keyChoice()
                .ifPresentOrElse(
                        choice -> person.meetings().answerAsGuest(meeting.id(), answer, choice.keyholders()),
                        () -> person.meetings().answer(meeting.id(), answer));
        person.sync();
    }

    private static void awaitKeyholders(Client witness, int count) {
        App.eventually().until(() -> meeting(witness, TITLE).keyholders().size() == count);
    }

    /** The chair's app takes its turn, and then each of the others makes one visit. */
    private void finishWithOnly(Client ben, Client cleo) {
        App.eventually()
                .untilAsserted(() -> assertThat(meeting(ben, TITLE).waitingFor())
                        .map(Participant::email)
                        .containsExactly(BEN, CLEO));
        app.shows(tr("state.finishing"));
        app.inspect("committee-finishing");
        ben.sync();
        cleo.sync();
        app.shows(tr("state.decided"));
    }

    private String export(Slot expected) throws IOException {
        Path file = Files.createTempDirectory(folder, "export").resolve("committee.ics");
        app.willPick(file);
        app.click("export");
        app.shows(tr("export.saved", file));
        String ics = Files.readString(file, UTF_8);
        assertThat(field(ics, "DTSTART")).isEqualTo(expected.start().toString().replaceAll("[-:]", ""));
        return ics;
    }

    /** Cells run along the rows, and slots down the days. */
    private static Cell cellOf(List<Cell> cells, int slot) {
        return cells.get((slot - 1) % HOURS * DAYS + (slot - 1) / HOURS);
    }

    private static String field(String ics, String name) {
        return ics.lines()
                .filter(line -> line.startsWith(name + ":"))
                .findFirst()
                .orElseThrow()
                .substring(name.length() + 1);
    }
}
