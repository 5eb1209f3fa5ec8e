package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.swing.JToggleButton;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.client.AccountFolders;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Meeting;
import org.parley.client.vault.KeyGuard;
import org.parley.keyserver.spi.Admission;
import org.parley.wire.spi.Link;

/** Ana is in two clubs, each with servers of its own. */
class SeveralServersTest extends OnScreen {
    private static final String PASSPHRASE = "plum tugboat lantern";

    private Servers choir;

    @BeforeEach
    void startTheChoirsServers() {
        choir = new Servers(folder.resolve("choir"), Admission.BY_SECRET);
    }

    @AfterEach
    void stopTheChoirsServers() {
        app.close();
        choir.close();
    }

    private static String invite(Client organiser, String title) {
        Meeting meeting = propose(organiser, title, 2, terms -> terms, ANA);
        return organiser.meetings().invitation(meeting.id()).link();
    }

    private JToggleButton server(int index) {
        return app.all(JToggleButton.class, "servers.switch").get(index);
    }

    private void switchTo(int index) {
        JToggleButton button = server(index);
        App.onScreen(() -> button.doClick(0));
    }

    @Test
    void eachClubsLinkOpensWithThatClubsAccountAndBothStayOnline() {
        Client ben = servers.person("Ben", BEN);
        Client cleo = choir.person("Cleo", CLEO);
        String regatta = invite(ben, "Regatta");
        String rehearsal = invite(cleo, "Rehearsal");
        startAsAna();
        app.shows(tr("meetings.none"));

        app.startAgain(rehearsal);
        app.click("join.do");
        app.shows("where you have no account yet");
        assertThat(app.textIn("welcome.email")).isEqualTo(ANA);
        app.inspect("add-server");
        app.click("welcome.start");
        app.shows("Rehearsal");

        app.startAgain(regatta);
        app.click("join.do");
        app.shows("Regatta");
        assertThat(App.onScreen(() -> Audit.text(app.stage()))).doesNotContain("Rehearsal");

        propose(cleo, "Concert", 2, terms -> terms, ANA);
        JToggleButton other = server(1);
        App.eventually().until(() -> App.onScreen(() -> other.getText().endsWith("(2)")));
        app.inspect("two-servers");
        switchTo(1);
        app.shows("Concert");

        app.close();
        app.start(Optional.empty());
        app.shows("Concert");
        app.click("tab.settings");
        app.click("servers.add");
        app.fill("welcome.link", servers.link);
        app.click("welcome.start");
        app.shows(tr("servers.held", ANA));
    }

    @Test
    void onePassphraseLocksBothAndDeletingTheFirstKeepsTheSecond() {
        Client.register(ClientSettings.in(home()).withGuard(KeyGuard.passphrase(PASSPHRASE)), servers.link, "Ana", ANA)
                .close();
        unlock();
        app.click("tab.settings");
        app.click("servers.add");
        app.fill("welcome.link", choir.link);
        app.fill("welcome.name", "Alto Ana");
        app.click("welcome.start");

        switchTo(0);
        app.click("tab.settings");
        app.click("delete");
        app.shows(tr("delete.server", Link.parse(servers.link).keyserver()));
        app.fill("delete.email", ANA);
        app.inspect("delete-one");
        app.click("delete.do");
        app.shows(tr("meetings.none"));
        app.close();
        unlock();
        app.click("tab.settings");
        app.shows("Alto Ana");
    }

    @Test
    void aDamagedAccountKeepsNoOtherClosedAndItsBackupMendsIt() throws IOException {
        AccountFolders folders = new AccountFolders(ClientSettings.in(home()), home());
        String name = folders.nameFor(Link.parse(choir.link).authority().hex(), false);
        Path backup = folder.resolve("backup.txt");
        try (Client alto = Client.register(folders.settings(name), choir.link, "Alto Ana", ANA)) {
            Files.write(backup, alto.account().backup(PASSPHRASE));
        }
        Files.write(home().resolve("accounts/" + name + "/vault/header"), new byte[3]);

        startAsAna();
        app.shows("One of your accounts did not open");
        app.inspect("unopened");
        app.click("tab.settings");
        app.click("servers.add");
        app.click("restore");
        app.fill("restore.file", backup.toString());
        app.fill("passphrase", PASSPHRASE);
        app.click("restore.do");
        app.click("tab.settings");
        app.shows("Alto Ana");
        assertThat(App.onScreen(() -> Audit.text(app.stage()))).doesNotContain("did not open");
        assertThat(folders.names()).containsExactly(AccountFolders.FIRST, name);
    }

    private void unlock() {
        app.start(Optional.empty());
        app.fill("passphrase", PASSPHRASE);
        app.click("unlock");
    }
}
