package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.WebUrl;

/** What the tests of the browser app share. The servers serve it, and each browser must end without an error in its console. */
abstract class InBrowsers extends InMeetings {
    private final List<Browser> browsers = new ArrayList<>();
    WebUrl web;

    @BeforeEach
    void serveThePage() throws IOException {
        web = serve();
    }

    WebUrl serve() throws IOException {
        return world.servers.serveWeb(0);
    }

    @AfterEach
    void closeBrowsers() {
        List<String> errors = new ArrayList<>();
        for (Browser browser : browsers) {
            try (browser) {
                errors.addAll(browser.errors());
            }
        }
        // The browser itself logs each connection that a test has cut.
        assertThat(errors)
                .filteredOn(error -> !error.contains("WebSocket connection to"))
                .isEmpty();
    }

    Browser chromium(Browser.Device device) throws IOException {
        return tracked(Browser.chromium(device, Files.createTempDirectory(world.folder, "downloads")));
    }

    Browser firefox() throws IOException {
        return tracked(Browser.firefox(Browser.Device.DESKTOP, Files.createTempDirectory(world.folder, "downloads")));
    }

    Browser tracked(Browser browser) {
        browsers.add(browser);
        return browser;
    }

    /** Two times on each of these days, from Thursday, 1 March 2091, at 10:00 and 14:00 in Berlin. */
    static List<Slot> twiceDaily(int days) {
        return slots(days).stream()
                .flatMap(slot -> Stream.of(slot, Slot.at(slot.start().plus(Duration.ofHours(4)), Duration.ofHours(1))))
                .toList();
    }

    static Proposal inviting(Method method, String... names) {
        return Proposal.of(
                        DETAILS,
                        twiceDaily(2),
                        Stream.of(names)
                                .map(name -> new Invitee(World.email(name), Invitee.Need.BY_RULE))
                                .toList())
                .withMethod(method);
    }

    static String webLink(Client organiser, String id) {
        return organiser.meetings().invitation(id).webLink().orElseThrow();
    }

    Client joining(String link, String name) {
        return world.track(Client.register(world.settings(name), link, name, World.email(name)));
    }

    /** Keeps the client's turns coming, as an app that is open does. */
    Client online(Client client) {
        world.track(client.stayOnline(health -> {}));
        return client;
    }

    static Browser giveName(Browser browser, String name) {
        return browser.type("Your name", name)
                .type("Your e-mail address", World.email(name.toLowerCase(Locale.ROOT)))
                .press("Next");
    }

    static Meeting awaitState(Client client, String id, Meeting.State state) {
        await().atMost(Duration.ofSeconds(90)).until(() -> seenBy(client, id).state() == state);
        return client.meetings().get(id);
    }

    static Answer available(List<Slot> slots, List<Integer> yes, List<Integer> ifNeedBe) {
        return Answer.availability(
                slots,
                yes.stream().map(number -> slots.get(number - 1)).toList(),
                ifNeedBe.stream().map(number -> slots.get(number - 1)).toList());
    }

    /** One visit, with "yes" for these slots. */
    static void sayYes(Client client, String id, Integer... slots) {
        client.meetings().answer(id, available(seenBy(client, id).slots(), List.of(slots), List.of()));
        client.sync();
    }
}
