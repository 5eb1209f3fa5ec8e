package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.AWTException;
import java.awt.GraphicsEnvironment;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.chat.ChatLine;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.keyserver.spi.Admission;

/** Gives each test servers and an app of its own, and fails it if the event thread did what it must not. */
abstract class OnScreen {
    static final String ANA = "ana@example.org";
    static final String BEN = "ben@example.org";
    static final String CLEO = "cleo@example.org";

    @TempDir
    Path folder;

    Servers servers;
    EventThreadWatch watch;
    App app;

    /** A condition, since an assumption before all tests would leave no trace in the report. */
    @RegisterExtension
    static final ExecutionCondition SKIP =
            context -> GraphicsEnvironment.isHeadless() && !Boolean.getBoolean("parley.requireTools")
                    ? ConditionEvaluationResult.disabled("There is no display.")
                    : ConditionEvaluationResult.enabled(null);

    @BeforeAll
    static void needsADisplay() {
        assertThat(GraphicsEnvironment.isHeadless())
                .as("there is no display; use xvfb-run")
                .isFalse();
    }

    @BeforeEach
    void startServers() throws AWTException {
        servers = new Servers(folder, Admission.BY_SECRET);
        watch = new EventThreadWatch();
        app = new App(home(), watch);
    }

    @AfterEach
    void stopAll() {
        app.close();
        watch.close();
        servers.close();
        assertThat(watch.findings).as("on the event thread").isEmpty();
    }

    Path home() {
        return folder.resolve("ana");
    }

    void startAsAna() {
        Client.register(ClientSettings.in(home()), servers.link, "Ana", ANA).close();
        app.start(Optional.empty());
    }

    static Meeting propose(Client organiser, String title, int slots, UnaryOperator<Proposal> terms, String... guests) {
        ZoneId zone = ZoneId.systemDefault();
        LocalDate first = LocalDate.now(zone).plusDays(10);
        Duration hour = Duration.ofHours(1);
        return organiser
                .meetings()
                .create(terms.apply(Proposal.of(
                        new Details(title, "", "", zone, hour),
                        IntStream.range(0, slots)
                                .mapToObj(i -> Slot.at(
                                        first.plusDays(i)
                                                .atTime(10, 0)
                                                .atZone(zone)
                                                .toInstant(),
                                        hour))
                                .toList(),
                        Stream.of(guests)
                                .map(email -> new Invitee(email, Invitee.Need.BY_RULE))
                                .toList())));
    }

    /** Answers the meeting with that title by slot numbers, once it has arrived. */
    static Meeting answer(Client person, String title, String ranking) {
        Meeting meeting = meeting(person, title);
        return person.meetings().answer(meeting.id(), Answer.parse(meeting.slots(), ranking));
    }

    static Meeting meeting(Client person, String title) {
        return App.eventually()
                .until(
                        () -> {
                            person.refresh();
                            return person.meetings().list().stream()
                                    .filter(each -> each.details().title().equals(title))
                                    .findFirst();
                        },
                        Optional::isPresent)
                .orElseThrow();
    }

    static void hears(Client person, String chat, String line) {
        App.eventually().untilAsserted(() -> {
            person.refresh();
            assertThat(person.chats().history(chat)).extracting(ChatLine::text).contains(line);
        });
    }
}
