package org.parley.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;
import static org.robolectric.Shadows.shadowOf;

import android.app.Notification;
import android.provider.Settings;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.After;
import org.junit.Before;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.parley.app.spi.Dates;
import org.parley.client.Client;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.GraphicsMode;

/** A fresh phone and fresh servers for each test. Ana has the phone. */
@RunWith(RobolectricTestRunner.class)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
public abstract class OnPhone {
    static final ZoneId HERE = ZoneId.systemDefault();

    @SuppressWarnings("TimeInStaticInitializer") // Any day that is well ahead will do.
    static final LocalDate DAY = LocalDate.now(HERE).plusDays(10);

    static final Duration HOUR = Duration.ofHours(1);
    static final List<Slot> SLOTS = List.of(at(DAY, 10), at(DAY, 14), at(DAY.plusDays(1), 9), at(DAY.plusDays(1), 16));

    @org.junit.Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    Installation installation;
    Phone phone;
    private MainThreadWatch watch;

    static Slot at(LocalDate day, int hour) {
        return Slot.at(day.atTime(hour, 0).atZone(HERE).toInstant(), HOUR);
    }

    static String nameOf(Slot slot) {
        return Dates.slot(slot, HERE);
    }

    @Before
    public void switchOn() {
        AndroidSecurity.install();
        watch = new MainThreadWatch();
        installation = new Installation(folder.getRoot().toPath());
        phone = new Phone();
        Settings.System.putString(phone.application.getContentResolver(), Settings.System.TIME_12_24, "24");
    }

    @After
    public void switchOff() throws Exception {
        try (Installation closing = installation;
                MainThreadWatch ending = watch) {
            phone.close();
        }
        assertThat(watch.findings).as("on the main thread").isEmpty();
    }

    void inspect(String screen) {
        Inspector.inspect(phone, screen);
    }

    void register() throws IOException {
        phone.launch();
        phone.type(tr("welcome.link"), installation.link());
        introduce();
        phone.shows(tr("meetings.none"));
    }

    void introduce() {
        phone.type(tr("welcome.name"), "Ana");
        phone.type(tr("welcome.email"), Installation.email("Ana"));
        phone.tap(tr("welcome.start"));
    }

    static Meeting propose(Client organiser, String title, String... guests) {
        return organiser
                .meetings()
                .create(Proposal.of(
                        new Details(title, "", "", HERE, HOUR),
                        SLOTS,
                        Stream.of(guests)
                                .map(guest -> new Invitee(Installation.email(guest), Invitee.Need.BY_RULE))
                                .toList()));
    }

    /** From the meeting's page, without ranking. */
    void answer(Slot... ticked) {
        phone.tap(tr("phone.answer"));
        Stream.of(ticked).map(OnPhone::nameOf).forEach(phone::tap);
        phone.tap(tr("phone.next", ticked.length));
        phone.tap(tr("answer.send"));
    }

    /** The only notification, which the lock screen does not show. */
    void tapNotification(String title, String text) {
        assertThat(phone.notifications()).hasSize(1);
        Notification shown = phone.notifications().get(0);
        assertThat(shown.visibility).isEqualTo(Notification.VISIBILITY_SECRET);
        assertThat(shown.extras.getString(Notification.EXTRA_TITLE)).isEqualTo(title);
        assertThat(shown.extras.getString(Notification.EXTRA_TEXT)).isEqualTo(text);
        phone.open(shadowOf(shown.contentIntent).getSavedIntent());
    }
}
