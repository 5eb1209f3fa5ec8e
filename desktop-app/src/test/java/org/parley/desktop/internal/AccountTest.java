package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.Contact;
import org.parley.client.account.MailStatus;
import org.parley.client.vault.KeyGuard;
import org.parley.desktop.internal.kit.Theme;
import org.parley.desktop.internal.platform.Preferences;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Smtp;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

class AccountTest extends OnScreen {
    @Test
    void whereAddressesAreConfirmedTheMailedCodeIsAskedFor() throws Exception {
        Wiser inbox = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));
        inbox.start();
        Smtp smtp = new Smtp(
                "smtp://127.0.0.1:" + inbox.getServer().getPortAllocated(), "parley@example.org", Optional.empty());
        try (Servers confirming =
                new Servers(folder.resolve("confirming"), new Admission(false, Set.of(), Optional.of(smtp)))) {
            app.start(Optional.empty());
            app.fill("welcome.link", confirming.link);
            app.fill("welcome.name", "Ana");
            app.fill("welcome.email", ANA);
            app.click("welcome.start");
            app.fill("code", "1234");
            app.click("code.do");
            assertThat(app.textIn("code.error")).contains("wrong");
            app.inspect("code");

            app.fill(
                    "code",
                    ((String) inbox.getMessages().get(0).getMimeMessage().getContent())
                            .replaceFirst("(?s)\\D*([\\d ]+).*", "$1"));
            app.click("code.do");

            app.shows(tr("meetings.none"));
        } finally {
            inbox.stop();
        }
    }

    @Test
    void theSettingsChangeTheNameConfirmTheAddressAndTurnMailOff() throws Exception {
        Client.register(ClientSettings.in(home()), servers.link, "Ana", ANA).close();
        Wiser inbox = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));
        inbox.start();
        try {
            servers.restartWithMail(new Smtp(
                    "smtp://127.0.0.1:" + inbox.getServer().getPortAllocated(),
                    "parley@example.org",
                    Optional.empty()));
            app.start(Optional.empty());
            app.click("tab.settings");
            app.click("rename");
            app.fill("welcome.name", "<html><b>Ana Lopez");
            app.inspect("rename");
            app.click("rename.do");
            app.shows(tr("confirm.hint"));
            app.shows("<html><b>Ana Lopez");
            app.inspect("settings-unconfirmed");

            app.click("confirm");
            app.fill("code", "1234");
            app.click("confirm.do");
            assertThat(app.textIn("code.error")).contains("wrong");
            app.fill(
                    "code",
                    ((String) inbox.getMessages().get(0).getMimeMessage().getContent())
                            .replaceFirst("(?s)\\D*([\\d ]+).*", "$1"));
            app.click("confirm.do");
            app.shows(tr("settings.mail.hint"));
            app.inspect("settings-mail");

            try (Client ana = Client.open(ClientSettings.in(home())).orElseThrow()) {
                assertThat(ana.account().me()).isEqualTo(new Contact("<html><b>Ana Lopez", ANA, true));
                assertThat(ana.account().check()).isEqualTo(MailStatus.ON);
                app.click("settings.mail");
                App.eventually().until(() -> ana.account().check() == MailStatus.OFF);
            }
        } finally {
            inbox.stop();
        }
    }

    @Test
    void aRestoredAccountSaysThatItIsLoadingAndAnEndedOneWhatToDo() throws Exception {
        Client phone = servers.person("Ana", ANA);
        propose(servers.person("Ben", BEN), "Retreat", 2, terms -> terms, ANA);
        Path backup = Files.write(folder.resolve("backup.txt"), phone.account().backup(PASSPHRASE));
        servers.stopRelay();

        app.start(Optional.empty());
        app.click("restore");
        app.fill("restore.file", backup.toString());
        app.fill("passphrase", PASSPHRASE);
        app.click("restore.do");
        app.shows(tr("loading"));
        app.inspect("loading");
        servers.startRelay();
        app.shows("Retreat");
        app.click("tab.friends");
        app.shows(tr("friends.none"));

        phone.deleteAccount();
        // A relay that starts asks at once who is revoked.
        servers.stopRelay();
        servers.startRelay();
        app.shows(tr("revoked.text"));
        app.inspect("revoked");
        app.click("afresh");
        app.shows(tr("afresh.text"));
        app.click("afresh");
        app.shows(tr("welcome.title"));
    }

    @Test
    void aPersonalLinkSaysWhoseItIsRestoresThatAccountAndIsShownAgain() throws Exception {
        String link = servers.person("Ana", ANA).account().personalLink();
        app.start(Optional.of(link));
        app.shows(tr("personal.whose", ANA, "127.0.0.1"));
        app.inspect("personal-use");
        app.fill("personal.link", servers.link);
        app.click("personal.do");
        assertThat(app.textIn("personal.link.error")).contains("not your personal link");
        app.fill("personal.link", link);
        app.click("personal.do");

        app.click("tab.settings");
        app.shows(ANA);
        app.click("personal");
        app.click("personal.copy");
        app.inspect("personal");
        assertThat(Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor))
                .isEqualTo(link);
    }

    private static final String PASSPHRASE = "plum tugboat lantern";

    @Test
    void aLockedAccountIsOpenedBackedUpRestoredAndDeleted() throws Exception {
        Client.register(ClientSettings.in(home()).withGuard(KeyGuard.passphrase(PASSPHRASE)), servers.link, "Ana", ANA)
                .close();
        app.start(Optional.empty());
        app.fill("passphrase", "not the right one");
        app.click("unlock");
        assertThat(app.textIn("passphrase.error")).isNotBlank();
        app.inspect("unlock");
        app.fill("passphrase", PASSPHRASE);
        app.click("unlock");
        app.shows(tr("backup.prompt"));
        app.inspect("backup-prompt");
        app.click("tab.settings");
        app.click("autostart");
        App.eventually().until(() -> Files.exists(folder.resolve("autostart/parley.desktop")));
        app.inspect("settings");
        app.click("theme.dark");
        App.eventually().until(() -> Preferences.load(home()).theme() == Theme.DARK);
        Path backup = folder.resolve("backup.txt");
        app.willPick(backup);
        app.click("backup.prompt.do");
        app.fill("passphrase", PASSPHRASE);
        app.fill("passphrase.again", PASSPHRASE);
        app.inspect("backup");
        app.click("backup.do");
        app.shows(tr("backup.saved", backup));
        app.inspect("backup-saved");
        app.close();

        app = new App(folder.resolve("laptop"), watch);
        app.start(Optional.empty());
        app.click("restore");
        app.fill("restore.file", backup.toString());
        app.fill("passphrase", PASSPHRASE);
        app.inspect("restore");
        app.click("restore.do");
        app.click("tab.settings");
        app.shows(ANA);
        app.click("delete");
        app.fill("delete.email", BEN);
        app.click("delete.do");
        app.shows(tr("delete.mismatch", ANA));
        app.inspect("delete");
        app.fill("delete.email", ANA);
        app.click("delete.do");
        app.shows(tr("welcome.title"));
        assertThat(servers.person("Another Ana", ANA).account().me().email()).isEqualTo(ANA);
    }

    @Test
    void aDamagedFolderOffersToRestoreTheBackup() throws Exception {
        Path backup = folder.resolve("backup.txt");
        try (Client ana = Client.register(ClientSettings.in(home()), servers.link, "Ana", ANA)) {
            Files.write(backup, ana.account().backup(PASSPHRASE));
        }
        Files.write(home().resolve("vault/header"), new byte[3]);

        app.start(Optional.empty());
        app.shows("header is damaged");
        app.inspect("damaged");
        app.click("restore");
        app.fill("restore.file", backup.toString());
        app.fill("passphrase", PASSPHRASE);
        app.fill("restore.lock", "battery staple");
        app.click("restore.do");
        app.shows(tr("passphrase.differs"));
        app.inspect("restore-lock");
        app.fill("passphrase.again", "battery staple");
        app.click("restore.do");
        app.click("tab.settings");
        app.shows(ANA);
        app.shows("set up anew");
        assertThat(ClientSettings.in(home()).requiredGuard()).contains("passphrase");
        app.inspect("set-aside");
    }

    @Test
    void aFriendsNewKeysAreWarnedOf() {
        Client ben = servers.person("Ben", BEN);
        try (Client ana = Client.register(ClientSettings.in(home()), servers.link, "Ana", ANA)) {
            ana.friends().add(BEN);
            ben.friends().accept(ANA);
            ana.sync();
        }
        ben.deleteAccount();
        servers.person("Ben", BEN).friends().add(ANA);
        app.start(Optional.empty());
        app.click("tab.friends");
        app.shows(tr("friend.changed.text", "Ben"));
        app.inspect("key-changed");
        app.click("friend.trust");
        app.shows(tr("safety.unverified"));
    }
}
