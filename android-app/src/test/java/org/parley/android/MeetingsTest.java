package org.parley.android;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.graphics.Insets;
import android.graphics.Rect;
import android.net.Uri;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowInsets;
import java.io.ByteArrayOutputStream;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;
import org.parley.android.internal.TurnService;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Dates;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.robolectric.Robolectric;
import org.robolectric.annotation.Config;

/** What an organiser can do, and what a bad day for the phone must not lose. */
public class MeetingsTest extends OnPhone {
    @Test
    public void anOrganiserChangesAMeetingAndSettlesItsTie() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        register();
        phone.tap(tr("meeting.new"));
        phone.type(tr("details.title"), "Hike");
        phone.tap(tr("next"));
        phone.tap(tr("slots.days"));
        List<Slot> days = Stream.of(DAY, DAY.plusDays(1), DAY.plusDays(2))
                .map(day -> Slot.wholeDay(day, HERE))
                .toList();
        phone.tap(Dates.day(DAY));
        phone.tap(Dates.day(DAY.plusDays(1)));
        inspect("days");
        phone.leave();
        phone.die();
        phone.launch();
        phone.tap(tr("meeting.new"));
        phone.tap(tr("next"));
        phone.shows(tr("slots.count", 2));
        phone.tap(tr("next"));
        phone.tap(tr("meeting.create"));
        phone.shows(tr("people.few"));
        phone.type(tr("phone.emails"), "ben@example.org");
        phone.tap(tr("meeting.create"));
        phone.tap(tr("done"));

        phone.tap(tr("meeting.edit"));
        phone.type(tr("details.place"), "North ridge");
        phone.tap(tr("next"));
        phone.tap(Dates.day(DAY.plusDays(2)));
        phone.tap(tr("save"));
        phone.shows("North ridge");
        phone.tap(tr("invite"));
        phone.type(tr("phone.emails"), "cleo@example.org");
        inspect("invite");
        phone.tap(tr("invite.do"));
        phone.tap(tr("done"));
        phone.tap(tr("extend"));
        phone.confirm();
        phone.confirm();
        phone.shows(tr(
                "meeting.deadline",
                Dates.moment(at(LocalDate.now(HERE).plusDays(2), 18).start())));
        phone.tap(tr("remind"));
        phone.find(tr("message.mail"));
        inspect("reminder");
        phone.tap(tr("message.mail"));
        Intent mail = phone.handedOver();
        assertThat(mail.getStringArrayExtra(Intent.EXTRA_EMAIL)).containsExactly("ben@example.org", "cleo@example.org");
        assertThat(mail.getStringExtra(Intent.EXTRA_SUBJECT)).isEqualTo("Reminder: Hike");
        phone.tap(tr("done"));
        ben.refresh();
        Meeting hike = ben.meetings().list().get(0);
        assertThat(hike.reminded()).isPresent();
        assertThat(hike.slots()).isEqualTo(days);

        phone.tap(tr("phone.answer"));
        phone.tap(tr("answer.all"));
        phone.tap(nameOf(days.get(0)) + ": " + tr("availability.if_need_be"));
        inspect("availability");
        phone.dieAndReturn();
        phone.tap(tr("phone.next", 3));
        phone.tap(tr("answer.send"));
        phone.shows(tr("open.answered"));
        ben.meetings().answer(hike.id(), Answer.parse(days, "1=2=3"));
        ben.stayOnline(health -> {});
        phone.tap(tr("drop"));
        phone.choose("cleo@");
        phone.confirm();
        phone.shows(tr("state.tied"));
        phone.shows(tr("own.answer", tr("availability.yes")));
        inspect("tied");
        phone.tap(tr("tied.pick") + ": " + nameOf(days.get(2)));
        phone.shows(tr("state.decided") + "\n" + Dates.day(DAY.plusDays(2)));

        phone.tap(tr("move"));
        phone.choose(nameOf(days.get(1)));
        phone.confirm();
        phone.shows(tr("state.decided") + "\n" + Dates.day(DAY.plusDays(1)));
        phone.tap(tr("next-best"));
        phone.confirm();
        phone.shows(tr("state.decided") + "\n" + Dates.day(DAY));
        Uri file = Uri.parse("content://documents/hike.ics");
        ByteArrayOutputStream ics = new ByteArrayOutputStream();
        shadowOf(phone.application.getContentResolver()).registerOutputStream(file, ics);
        phone.tap(tr("export.file"));
        phone.pickFile(file);
        phone.eventually(() -> assertThat(ics.toString(UTF_8)).contains("SUMMARY:Hike"));
        phone.tap(tr("tell"));
        phone.tap(tr("message.share"));
        assertThat(phone.shared()).contains("The time for “Hike” is set", "North ridge");
        phone.tap(tr("done"));
        phone.tap(tr("copy"));
        phone.choose("2 weeks");
        phone.type(tr("details.title"), "Second walk");
        phone.tap(tr("next"));
        phone.tap(tr("next"));
        phone.tap(tr("meeting.create"));
        phone.tap(tr("done"));
        phone.eventually(() -> assertThat(ben.meetings().list())
                .map(each -> each.slots().get(0))
                .contains(Slot.wholeDay(DAY.plusWeeks(2), HERE)));

        propose(ben, "Budget", "Ana");
        Meeting lunch = propose(ben, "Lunch", "Ana");
        ben.meetings().answer(lunch.id(), Answer.parse(SLOTS, "1"));
        phone.back();
        phone.tap("Lunch");
        answer(SLOTS.get(1));
        phone.shows(tr("state.no_slot"));
        phone.eventually(
                () -> assertThat(ben.meetings().get(lunch.id()).mayRerun()).isTrue());
        ben.meetings().rerun(lunch.id());
        phone.find(tr("consent.agree"));
        inspect("consent");
        phone.tap(tr("consent.agree"));
        phone.shows(tr("state.tied"));
        phone.back();
        inspect("meetings");
        phone.tap(tr("meeting.new"));
        phone.type(tr("details.title"), "Picnic");
        phone.tap(tr("next"));
        phone.tap(tr("slots.days"));
        phone.tap(Dates.day(DAY));
        phone.tap(tr("next"));
        phone.type(tr("phone.emails"), "x");
        assertThat(phone.texts()).doesNotContain("Ben · ben@");
        phone.type(tr("phone.emails"), "b");
        phone.tap("Ben · ben@example.org");
        phone.shows(tr("need.by_rule"));
    }

    @Test
    @Config(sdk = 35)
    public void aGuestChoosesTheirRoleAndIsNotNeededAgain() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        Client cleo = installation.person("Cleo");
        register();
        String id = ben.meetings()
                .create(Proposal.of(
                                new Details("Board", "", "", HERE, HOUR),
                                SLOTS,
                                Invitee.parseAll("ana@example.org, cleo@example.org"))
                        .withMethod(Method.availability().withKeyholders(2)))
                .id();
        for (Client keyholder : List.of(ben, cleo)) {
            keyholder.refresh();
            keyholder.meetings().answer(id, Answer.availability(SLOTS, SLOTS, List.of()));
            keyholder.sync();
        }
        phone.tap("Board");
        phone.tap(tr("phone.answer"));
        phone.tap(nameOf(SLOTS.get(1)) + ": " + tr("availability.if_need_be"));
        phone.tap(nameOf(SLOTS.get(2)) + ": " + tr("availability.yes"));
        phone.tap(tr("phone.next", 2));
        phone.shows(tr("role.title"));
        phone.tap(tr("answer.send"));
        phone.shows(tr("role.missing"));
        phone.tap(tr("role.guest"));
        inspect("role");
        phone.tap(tr("answer.send"));
        phone.eventually(() -> {
            ben.refresh();
            assertThat(ben.meetings().get(id).waitingFor())
                    .map(Participant::label)
                    .containsExactly("Ben", "Cleo");
        });
        phone.leave();

        ben.sync();
        cleo.sync();
        assertThat(cleo.meetings().get(id).winners()).containsExactly(SLOTS.get(2));
    }

    @Test
    public void anAnswerOutlivesALostNetworkAStoppedJobAndTheProcess() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        register();
        Meeting made = propose(ben, "Review", "Ana");
        ben.meetings().answer(made.id(), Answer.parse(SLOTS, "2 1"));
        phone.leave();
        phone.runJob();
        assertThat(phone.notifications()).hasSize(1);
        phone.open(new Intent(Intent.ACTION_SEND)
                .setType("text/plain")
                .putExtra(
                        Intent.EXTRA_TEXT, ben.meetings().invitation(made.id()).message()));
        phone.tap(tr("join.do"));
        phone.shows(tr("task.answer"));

        installation.stop();
        answer(SLOTS.get(0), SLOTS.get(1));
        phone.shows(tr("meeting.unsent"));
        phone.back();
        phone.shows(tr("offline"));
        inspect("offline");
        phone.leave();
        phone.die();
        assertThat(phone.runJob()).as("it tries again").isTrue();

        installation.start();
        TurnService stopped = Robolectric.setupService(TurnService.class);
        AppModel model = phone.app().model().orElseThrow();
        stopped.onStartJob(phone.job());
        phone.eventually(() -> assertThat(model.meetings().get(0).unsent()).isFalse());
        assertThat(stopped.onStopJob(phone.job())).as("it asks to be run again").isTrue();
        phone.die();
        phone.eventually(() -> {
            phone.runJob();
            ben.sync();
            assertThat(ben.meetings().get(made.id()).winners()).containsExactly(SLOTS.get(1));
        });
    }

    @Test
    @Config(sdk = 35)
    @SuppressWarnings("deprecation")
    public void contentKeepsClearOfTheSystemsBarsAndTheKeyboard() {
        phone.launch();
        View start = phone.find(tr("welcome.start"));
        View window = phone.top().getWindow().getDecorView();
        ViewGroup content = window.findViewById(android.R.id.content);
        content.dispatchApplyWindowInsets(new WindowInsets.Builder()
                .setSystemWindowInsets(Insets.of(0, 80, 0, 600))
                .build());
        phone.eventually(() -> {
            Rect bounds = new Rect();
            start.getGlobalVisibleRect(bounds);
            assertThat(bounds.bottom).isLessThanOrEqualTo(window.getHeight() - 600);
            phone.views()
                    .filter(view -> Phone.wordsOf(view).equals(tr("welcome.title")))
                    .findFirst()
                    .orElseThrow()
                    .getGlobalVisibleRect(bounds);
            assertThat(bounds.top).isGreaterThanOrEqualTo(80);
        });
    }
}
