package org.parley.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import android.net.Uri;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Events;
import android.provider.Settings;
import android.view.DragEvent;
import android.view.View;
import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Test;
import org.parley.android.internal.platform.PhoneCalendar;
import org.parley.app.spi.Dates;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Slot;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.DragEventBuilder;

/** Whole meetings between the phone and people on the command line. */
@Config(sdk = 26) // The oldest is the one that could differ from the command line.
public class WithCommandLineTest extends OnPhone {
    @Test
    public void anInvitationIsAnsweredByTouchAndTheJobTakesTheLastTurn() throws Exception {
        installation.start();
        installation.as(
                "Ben", "register", "--server", installation.link(), "--name", "Ben", "--email", "ben@example.org");
        Stream<Object> create = Stream.of(
                "meeting",
                "create",
                "--title",
                "Spring planning",
                "--place",
                "Room 4",
                "--zone",
                HERE,
                "--duration",
                "60m",
                "--invite",
                "ana@example.org",
                "--invite",
                "cleo@example.org");
        JsonObject made = installation.json(
                "Ben",
                Stream.concat(create, SLOTS.stream().flatMap(slot -> Stream.of("--slot", slot.start())))
                        .toArray());
        String id = made.get("id").getAsString();
        String link = made.get("link").getAsString();

        phone.open(new Intent(Intent.ACTION_VIEW, Uri.parse(link)).addCategory(Intent.CATEGORY_BROWSABLE));
        phone.shows(link);
        inspect("welcome");
        introduce();
        phone.shows(tr("task.answer"));
        inspect("question");

        phone.tap(tr("phone.answer"));
        phone.tap(tr("answer.all"));
        Calendars.install(SLOTS);
        phone.tap(tr("phone.calendar"));
        phone.permit(PhoneCalendar.PERMISSION, false);
        phone.shows(tr("phone.calendar.refused"));
        phone.tap(tr("phone.calendar"));
        phone.permit(PhoneCalendar.PERMISSION, true);
        phone.shows(tr("phone.calendar.checked", 1, 4));
        inspect("ticking");
        phone.tap(tr("phone.next", 3));
        phone.tap(tr("rank.down") + ": " + nameOf(SLOTS.get(2)));
        phone.tap(tr("rank.up") + ": " + nameOf(SLOTS.get(3)));
        drag(SLOTS.get(2), SLOTS.get(1));
        inspect("ranking");
        phone.dieAndReturn();
        phone.tap(tr("answer.send"));
        phone.shows(tr("open.answered"));
        assertThat(phone.app()
                        .model()
                        .orElseThrow()
                        .meetings()
                        .get(0)
                        .myAnswer()
                        .orElseThrow()
                        .tiers())
                .isEqualTo(Answer.parse(SLOTS, "4 2=3").tiers());
        inspect("answered");
        phone.tap(tr("phone.exempt"));
        assertThat(phone.handedOver().getAction()).isEqualTo(Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS);
        phone.leave();
        phone.die();
        assertThat(phone.runJob())
                .as("it comes again while the meeting is open")
                .isTrue();

        // Ana's favourite decides: 14 for the fourth slot against 13 for the second.
        installation.as("Cleo", "meeting", "join", link, "--name", "Cleo", "--email", "cleo@example.org");
        installation.as("Ben", "meeting", "answer", id, "1=2=4");
        installation.as("Cleo", "meeting", "answer", id, "1", "2=4");
        installation.as("Ben", "sync");
        JsonObject waiting = installation.json("Ben", "meeting", "show", id);
        assertThat(waiting.get("state").getAsString()).isEqualTo("finishing");
        assertThat(waiting.get("waitingFor").toString()).contains("ana@").doesNotContain("ben@", "cleo@");

        phone.die();
        assertThat(phone.runJob()).as("it rests once the meeting is decided").isFalse();
        JsonObject decided = installation.json("Cleo", "meeting", "show", id);
        assertThat(decided.get("state").getAsString()).isEqualTo("decided");
        assertThat(decided.get("score").getAsInt()).isEqualTo(14);

        tapNotification("Spring planning", tr("state.decided"));
        phone.shows(Dates.day(DAY.plusDays(1)) + "\n16:00 – 17:00");
        inspect("decided");
        phone.tap(tr("export"));
        Intent event = phone.handedOver();
        assertThat(event.getStringExtra(Events.TITLE)).isEqualTo("Spring planning");
        assertThat(event.getLongExtra(CalendarContract.EXTRA_EVENT_BEGIN_TIME, 0))
                .isEqualTo(SLOTS.get(3).start().toEpochMilli());
        phone.back();
        phone.shows(tr("tab.meetings"));
        phone.leave();
        phone.die();
        phone.runJob();
        assertThat(phone.notifications()).as("news is told once").isEmpty();
    }

    /** Drops one slot on the middle of another's row. */
    private void drag(Slot slot, Slot onto) {
        View row = (View) phone.find(tr("rank.up") + ": " + nameOf(onto)).getParent();
        for (int action : List.of(DragEvent.ACTION_DRAG_STARTED, DragEvent.ACTION_DROP)) {
            row.dispatchDragEvent(DragEventBuilder.newBuilder()
                    .setAction(action)
                    .setY(row.getHeight() / 2f)
                    .setLocalState(slot)
                    .build());
        }
        phone.eventually(() -> assertThat(phone.texts()).doesNotContain(tr("rank.place", 3)));
    }

    @Test
    public void anMrSbMeetingIsMadeSharedAndDecided() throws Exception {
        installation.start();
        register();
        inspect("empty");
        phone.tap(tr("meeting.new"));
        phone.tap(tr("next"));
        phone.shows("title");
        phone.type(tr("details.title"), "Choir rehearsal");
        inspect("what");
        phone.tap(tr("next"));
        LocalDate day = LocalDate.now(HERE).plusDays(8);
        phone.tap(tr("slots.later"));
        List<Slot> slots = List.of(at(day, 9), at(day, 11), at(day, 15));
        slots.forEach(slot -> phone.tap(Dates.start(slot)));
        inspect("when");
        phone.tap(tr("next"));
        phone.type(tr("phone.emails"), "Ben <ben@example.org>, cleo@example.org");
        phone.tap(tr("people.add"));
        inspect("who");
        phone.tap(tr("method.open"));
        inspect("how");
        phone.tap(tr("method.advanced"));
        phone.tap(tr("method.protocol"));
        phone.choose(tr("protocol.mr-sb"));
        phone.dieAndReturn();
        phone.tap(tr("meeting.create"));
        phone.shows(tr("invitation.code"));
        inspect("invitation");
        phone.tap(tr("phone.share"));
        String message = phone.shared();
        phone.tap(tr("done"));

        phone.tap(tr("phone.answer"));
        Stream.of(2, 1, 0).forEach(index -> phone.tap(nameOf(slots.get(index))));
        phone.tap(tr("phone.next", 3));
        phone.tap(tr("answer.send"));
        phone.shows(tr("open.answered"));
        String id = "";
        for (Map.Entry<String, String> guest :
                Map.of("Ben", "1 2 3", "Cleo", "2 3 1").entrySet()) {
            String name = guest.getKey();
            id = installation
                    .json(name, "meeting", "join", message, "--name", name, "--email", Installation.email(name))
                    .get("id")
                    .getAsString();
            installation.as(name, "meeting", "answer", id, guest.getValue());
            installation.agent(name);
        }

        // Only the second slot is nobody's last choice.
        phone.shows(tr("state.decided") + "\n" + Dates.day(day) + "\n11:00 – 12:00");
        JsonObject shown = installation.json("Ben", "meeting", "show", id);
        assertThat(shown.toString()).contains("mr-sb");
        assertThat(shown.get("score").getAsInt()).isEqualTo(2);
    }
}
