package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.PastedLink;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.wire.spi.WebUrl;

/** Links that open in a browser, and personal links. */
class WebLinksTest extends InMeetings {
    private ClientSettings browser(String name, WebUrl page) {
        return ClientSettings.on(
                FileBlobStore.in(world.folder.resolve(name)), () -> new WebTransport(page, world.clock));
    }

    @Test
    void someoneInABrowserMeetsSomeoneInTheAppAndGoesOnInAnotherBrowser() {
        Client ada = world.register("ada");
        WebUrl page = world.servers.serveWeb(0);
        String id = create(
                List.of(ada),
                among(List.of(ada), 2).openToAnyone().withMinAnswers(2).withMethod(Method.availability()));
        Invitation invitation = ada.meetings().invitation(id);
        String link = invitation.webLink().orElseThrow();
        assertThat(link).isEqualTo(invitation.link().replace("parley://", page + "/#"));
        assertThat(invitation.message()).containsSubsequence(link, "On offer", invitation.link());

        assertThat(Client.preview(browser("first", page), link).details()).isEqualTo(DETAILS);
        Client ben = world.track(Client.register(browser("first", page), link, "Ben", World.email("ben")));
        answer(ada, id, "1 2");
        assertThat(ada.meetings().message(id, MeetingMessage.Kind.REMINDER).body())
                .contains("browser: " + page + "/");
        answer(ben, id, "2");
        assertThat(ben.account().personalLink()).startsWith(page + "/#me/");
        Client elsewhere = world.track(
                Client.restore(browser("second", page), ben.account().personalLink()));
        ada.meetings().close(id);

        assertResult(settle(List.of(ada, elsewhere), id), 2, 2);
    }

    @Test
    void anInvitationLeadsWithTheAppWhereABrowserWouldNotDo() {
        List<Client> people = people(2);
        Invitation without = people.get(0).meetings().invitation(create(people, among(people, 2)));
        world.servers.serveWeb(0);
        Invitation mpros = people.get(0)
                .meetings()
                .invitation(create(people, among(people, 2).withMethod(Method.mpros("sr-sb", Map.of()))));

        assertThat(without.webLink()).isEmpty();
        assertThat(List.of(without, mpros))
                .allSatisfy(invitation -> assertThat(invitation.message())
                        .contains("Get Parley", invitation.link())
                        .doesNotContain("#join/"));
    }

    @Test
    void aPersonalLinkIsMadeOfflineAndRestoresTheAccountAsItIsNow() {
        Client ada = world.register("ada");
        world.servers.close();
        String link = world.open("ada").account().personalLink();
        assertThat(link).startsWith("parley://me/").hasSizeLessThan(260);
        assertThatThrownBy(() -> Client.restore(world.settings("phone"), link)).hasMessageContaining("Cannot reach");
        assertThat(world.folder.resolve("phone")).doesNotExist();
        world.restartServers();
        ada.account().rename("Ada L.");

        Client phone = world.track(Client.restore(world.settings("phone"), "Keep this: <" + link + ">."));

        assertThat(phone.account().me()).isEqualTo(ada.account().me());
        assertThat(phone.account().personalLink()).isEqualTo(ada.account().personalLink());
        world.register("ben");
        assertThatThrownBy(() -> Client.restore(world.settings("ben"), link)).hasMessageContaining("already holds");
        ada.deleteAccount();
        assertThatThrownBy(() -> Client.restore(world.settings("late"), link))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("has been deleted");
    }

    @Test
    void aKeyserverThatHasLostTheAccountSaysWhatHelps() throws IOException {
        Path backup = world.backUp();
        Client ada = world.register("ada");
        world.restoreServers(backup);

        assertThatThrownBy(() ->
                        Client.restore(world.settings("phone"), ada.account().personalLink()))
                .hasMessageContaining("does not know this account");
        ada.account().check();
        assertThat(world.track(Client.restore(
                                world.settings("phone"), ada.account().personalLink()))
                        .account()
                        .me())
                .isEqualTo(ada.account().me());
    }

    @Test
    void eachKindOfLinkIsToldAndRefusedInAnothersPlace() {
        List<Client> people = people(2);
        Client ada = people.get(0);
        String id = create(people, among(people, 2));
        String meeting = ada.meetings().invitation(id).message();
        String personal = ada.account().personalLink();
        String installation = ada.account().installation();
        String server = ada.account().server();

        assertThat(PastedLink.in(world.servers.link().text()))
                .isEqualTo(new PastedLink(
                        PastedLink.Kind.SERVER, installation, server, Optional.empty(), Optional.empty()));
        assertThat(PastedLink.in(meeting))
                .isEqualTo(new PastedLink(
                        PastedLink.Kind.MEETING, installation, server, Optional.of(id), Optional.empty()));
        assertThat(PastedLink.in(personal))
                .isEqualTo(new PastedLink(
                        PastedLink.Kind.PERSONAL, installation, server, Optional.empty(), Optional.of(emailOf(ada))));
        assertThatThrownBy(() -> ada.meetings().join(personal)).hasMessageContaining("That is a personal link");
        assertThatThrownBy(() -> Client.restore(world.settings("new"), meeting))
                .hasMessageContaining("not your personal link");
        assertThatThrownBy(() -> PastedLink.in(personal.substring(0, 99))).hasMessageContaining("cut off");
        assertThatThrownBy(() -> PastedLink.in("https://example.org/")).hasMessageContaining("not a Parley link");
    }

    @Test
    void theCommandLineTakesAndGivesTheseLinks() throws IOException {
        Path home = world.folder.resolve("ada");
        world.register("ada").close();
        WebUrl page = world.servers.serveWeb(0);

        String link = Cli.in(home, "identity", "link").ok().out().strip();
        assertThat(link).startsWith(page + "/#me/");
        Path file = Files.writeString(world.folder.resolve("mine.txt"), link + "\r\n");
        assertThat(Cli.in(world.folder.resolve("one"), "identity", "restore", link)
                        .ok()
                        .out())
                .contains("ada@example.org");
        assertThat(Cli.in(world.folder.resolve("two"), "identity", "restore", file)
                        .ok()
                        .out())
                .contains("ada@example.org");
        assertThat(Cli.in(
                                home,
                                "meeting",
                                "create",
                                "--title",
                                "Lunch",
                                "--slot",
                                "2091-03-01T12:00",
                                "--open",
                                "--json")
                        .ok()
                        .out())
                .contains("\"webLink\":\"" + page + "/#join/");

        Path servers = world.folder.resolve("servers");
        String readmitted = Cli.run(Map.of(), "admin", "readmit", "--data", servers, "ben@example.org")
                .ok()
                .out();
        assertThat(readmitted).startsWith(page + "/#join/");
        Cli.in(
                        world.folder.resolve("ben"),
                        "register",
                        "--server",
                        readmitted,
                        "--name",
                        "Ben",
                        "--email",
                        "ben@example.org")
                .ok();
        Cli.run(Map.of(), "admin", "rotate", "--data", servers).ok();
        assertThat(servers.resolve("web.link"))
                .hasContent(Files.readString(servers.resolve("server.link")).replace("parley://", page + "/#"));
    }

    @Test
    void aBrowserThatComesBackAfterItsCertificateHasLapsedRenewsIt() {
        WebUrl page = world.servers.serveWeb(0);
        try (Client ada = Client.register(
                browser("ada", page).withClock(world.clock),
                world.servers.link().text(),
                "Ada",
                World.email("ada"))) {
            ada.meetings().create(Proposal.of(DETAILS, slots(2), List.of()).openToAnyone());
        }
        world.clock.advance(Duration.ofDays(730));
        world.restartServers();

        Client later = world.track(
                Client.open(browser("ada", world.servers.serveWeb(0)).withClock(world.clock))
                        .orElseThrow());
        String id = later.meetings().list().get(0).id();
        answer(later, id, "1");

        assertThat(later.meetings().get(id).unsent()).isFalse();
    }
}
