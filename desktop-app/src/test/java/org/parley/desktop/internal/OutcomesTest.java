package org.parley.desktop.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.swing.JButton;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.Test;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Dates;
import org.parley.app.spi.Notifications;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Proposal;
import org.parley.desktop.internal.kit.Cell;
import org.parley.desktop.internal.meeting.Failure;

class OutcomesTest extends OnScreen {
    @Test
    void anOrganiserRerunsPicksAndCancels() {
        Client ben = servers.person("Ben", BEN);
        startWith("Retreat", 3, BEN);
        tickAndSend(0);
        answer(ben, "Retreat", "2");
        app.shows(tr("state.finishing"));
        app.inspect("finishing");
        app.showsWhile(tr("state.no_slot"), servers::sync);
        app.inspect("no-slot");
        app.click("rerun.most");
        app.shows(tr("state.needs_consent"));
        ben.meetings().agree(meeting(ben, "Retreat").id());
        app.showsWhile(tr("state.tied"), servers::sync);
        app.shows(tr("own.answer", tr("availability.no")));
        app.inspect("tied");
        app.click("tied.pick");
        app.shows(tr("decided.attendance"));
        Meeting decided = meeting(ben, "Retreat");
        assertThat(decided.winners()).containsExactly(decided.slots().get(0));
        app.click("move");
        app.inspect("move");
        app.click("move.do");
        app.shows(Dates.day(Dates.dayOf(decided.slots().get(1), ZoneId.systemDefault())) + "\n");
        app.click("tell");
        assertThat(app.textIn("message")).contains("The time for “Retreat” is set", "10:00");
        app.click("done");
        app.click("meeting.cancel");
        app.shows(tr("meeting.cancel.text"));
        app.inspect("confirm");
        app.click("meeting.cancel");
        app.willPick(folder.resolve("cancelled.ics"));
        app.click("export.cancellation");
        app.shows(tr("export.saved", folder.resolve("cancelled.ics")));
        assertThat(folder.resolve("cancelled.ics")).content(UTF_8).contains("STATUS:CANCELLED");
        app.inspect("cancelled");

        app.click("copy");
        app.select("copy.shift", 3);
        app.inspect("copy");
        app.click("next");
        assertThat(app.textIn("details.title")).isEqualTo("Retreat");
        app.fill("details.title", "Next retreat");
        for (int step = 0; step < 3; step++) {
            app.click("next");
        }
        assertThat(app.textIn("message.to")).isEqualTo(BEN);
        assertThat(meeting(ben, "Next retreat").slots())
                .map(slot -> Dates.dayOf(slot, ZoneId.systemDefault()).minusWeeks(4))
                .isEqualTo(decided.slots().stream()
                        .map(slot -> Dates.dayOf(slot, ZoneId.systemDefault()))
                        .toList());
        app.click("done");

        app.click("meeting.new");
        app.fill("details.title", "Picnic");
        app.click("next");
        app.click("slots.later");
        app.click("cell");
        app.click("next");
        app.fill("people.emails", CLEO + ", BE");
        app.inspect("suggestions");
        app.click("people.known");
        app.click("next");
        assertThat(app.textIn("message.to")).isEqualTo(BEN + ", " + CLEO);
    }

    @Test
    void anOrganisersChangesReachTheGuests() {
        Client ben = servers.person("Ben", BEN);
        startWith("Retreat", 2, BEN);
        tickAndSend(0);
        app.click("remind");
        assertThat(app.textIn("message.to")).isEqualTo(BEN);
        assertThat(app.textIn("message")).contains("“Retreat” is still waiting for your answer");
        app.inspect("reminder");
        app.click("done");
        assertThat(meeting(ben, "Retreat").reminded()).isPresent();

        app.click("meeting.edit");
        app.fill("details.title", "Offsite");
        app.click("next");
        app.click("slots.later");
        app.click("cell");
        app.click("next");
        app.shows(tr("answer.fresh"));
        assertThat(meeting(ben, "Offsite").slots()).hasSize(3);
        tickAndSend(2);

        app.click("invite");
        app.fill("people.emails", CLEO);
        app.inspect("invite");
        app.click("invite.do");
        app.find(JButton.class, "invitation.copy");
        app.click("done");
        assertThat(meeting(ben, "Offsite").participants())
                .extracting(Participant::email)
                .contains(CLEO);
        app.click("drop");
        app.select("people.person", 1);
        app.inspect("drop");
        app.click("drop.do");
        app.shows(tr("person.dropped"));

        app.click("close");
        app.shows(tr("close.text"));
        app.click("close");
        app.shows(tr("state.too_few"));
        app.inspect("too-few");
        app.click("extend");
        app.inspect("extend");
        app.click("save");
        app.shows(tr("open.answered"));
        assertThat(meeting(ben, "Offsite").deadline()).isPresent();
    }

    @Test
    void aGuestJoinsByASecondStartAnswersOfflineAndIsAskedBeforeARerun() {
        Client ben = servers.person("Ben", BEN);
        startAsAna();
        app.shows(tr("meetings.none"));
        ZoneId far = ZoneId.of("Pacific/Chatham");
        Meeting made = propose(
                ben,
                "Call",
                7,
                terms -> Proposal.of(
                                new Details("Call", "", "Bring your notes.", far, Duration.ofHours(1)),
                                terms.slots(),
                                List.of())
                        .openToAnyone()
                        .withMinAnswers(2));
        app.startAgain(ben.meetings().invitation(made.id()).link());
        app.find(JButton.class, "join.do");
        app.inspect("join");
        app.click("join.do");
        assertThat(app.find(Cell.class, "cell").getAccessibleContext().getAccessibleName())
                .contains(
                        Dates.slot(made.slots().get(0), ZoneId.systemDefault()),
                        Dates.slot(made.slots().get(0), far));
        app.inspect("answer-abroad");

        servers.stopRelay();
        app.shows(tr("offline"));
        tickAndSend(0);
        app.shows(tr("meeting.unsent"));
        app.inspect("offline");
        servers.startRelay();
        app.shows(tr("people.answered", 1, 2));

        answer(ben, "Call", "2");
        ben.meetings().close(made.id());
        app.showsWhile(tr("no_slot.guest", "Ben"), servers::sync);
        servers.sync();
        ben.meetings().rerun(made.id());
        app.find(JButton.class, "consent.agree");
        app.inspect("consent");
        app.click("consent.agree");
        app.showsWhile(tr("tied.guest", "Ben"), servers::sync);
    }

    @Test
    void aMeetingUnderMprosIsRankedWithoutTiesAndDecided() {
        Client ben = servers.person("Ben", BEN);
        startAsAna();
        app.click("meeting.new");
        app.fill("details.title", "Hike");
        app.click("next");
        app.click("slots.days");
        app.click("slots.later");
        List<Cell> days = app.all(Cell.class, "cell");
        App.onScreen(() -> days.subList(3, 5).forEach(Cell::doClick));
        app.click("next");
        app.fill("people.emails", BEN);
        app.click("method.open");
        app.click("method.advanced");
        app.select("method.protocol", 3);
        app.click("next");
        app.find(JButton.class, "invitation.copy");
        app.click("done");
        app.click("answer.all");
        app.click("rank.down");
        app.inspect("answer-days");
        app.click("answer.send");
        Meeting hike = answer(ben, "Hike", "2 1");
        assertThat(hike.method().protocol()).isEqualTo("mr-rb");
        app.showsWhile(tr("decided.ranks", "Ana: 2, Ben: 2"), servers::sync);
        app.shows(Dates.day(hike.slots().get(1).day().orElseThrow()));
    }

    @Test
    void newsIsAnnouncedOnceAndWithoutAChatsWords() {
        Client ben = servers.person("Ben", BEN);
        Client cleo = servers.person("Cleo", CLEO);
        propose(ben, "Known", 1, terms -> terms, CLEO);
        cleo.refresh();
        List<String> announced = new CopyOnWriteArrayList<>();
        try (AppModel model = new AppModel(cleo, SwingUtilities::invokeLater)) {
            App.onScreen(() -> {
                Notifications news = new Notifications(model);
                model.onChange(() -> news.update().forEach(item -> announced.add(item.title() + ": " + item.text())));
                model.connect();
            });
            Meeting lunch = propose(ben, "Lunch", 1, terms -> terms, CLEO);
            ben.chats().send(lunch.id(), "Something private");
            App.eventually()
                    .untilAsserted(() -> assertThat(announced)
                            .containsExactlyInAnyOrder(
                                    "Lunch: " + tr("task.answer"), "Lunch: " + tr("chat.unread", 1)));
        }
    }

    @Test
    void aFailureIsNamedAndOffersAnotherTry() {
        Meeting made = propose(servers.person("Ben", BEN), "Retreat", 1, terms -> terms, ANA);
        app.start(Optional.empty());
        app.shows(tr("welcome.title"));
        App.onScreen(() -> app.stage().open(Failure.pageOf(app.stage(), made, "Ana sent a wrong share.")));
        app.shows("Ana sent a wrong share.");
        app.shows(tr("state.failed"));
        app.find(JButton.class, "rerun.again");
        app.inspect("failed");
    }

    private void startWith(String title, int slots, String guest) {
        try (Client ana = Client.register(ClientSettings.in(home()), servers.link, "Ana", ANA)) {
            propose(ana, title, slots, terms -> terms, guest);
        }
        app.start(Optional.empty());
    }

    private void tickAndSend(int index) {
        Cell cell = app.all(Cell.class, "cell").get(index);
        App.onScreen(() -> cell.doClick(0));
        app.click("answer.send");
        app.shows(tr("open.answered"));
    }
}
