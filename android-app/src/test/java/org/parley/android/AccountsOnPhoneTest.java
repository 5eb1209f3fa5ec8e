package org.parley.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import android.net.Uri;
import java.net.InetAddress;
import org.junit.Test;
import org.parley.app.spi.AppModel;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.account.MailStatus;
import org.robolectric.annotation.Config;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

/** The user's own account, and having one on each of two servers. */
@Config(sdk = 26) // Nothing here depends on the version, and the oldest lacks the most.
public class AccountsOnPhoneTest extends OnPhone {
    @Test
    public void theSettingsChangeTheNameConfirmTheAddressAndTurnMailOff() throws Exception {
        installation.start();
        register();
        phone.leave();
        installation.stop();
        Wiser inbox = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));
        inbox.start();
        try {
            installation.start(
                    "--smtp",
                    "smtp://127.0.0.1:" + inbox.getServer().getPortAllocated(),
                    "--mail-from",
                    "parley@example.org");
            phone.launch();
            phone.tap(tr("tab.settings"));
            phone.tap(tr("rename"));
            phone.type(tr("welcome.name"), "Ana Lopez");
            phone.tap(tr("rename.do"));
            phone.tap(tr("confirm"));
            phone.shows(tr("confirm.text"));
            String mail = (String) inbox.getMessages().get(0).getMimeMessage().getContent();
            phone.type(tr("code"), mail.replaceFirst("(?s)\\D*([\\d ]+).*", "$1"));
            phone.dieAndReturn();
            phone.tap(tr("confirm.do"));
            phone.shows(tr("settings.mail"));
            phone.shows("Ana Lopez");
            inspect("settings-mail");
            AppModel ana = phone.app().model().orElseThrow();
            assertThat(ana.me()).isEqualTo(new Contact("Ana Lopez", Installation.email("Ana"), true));
            assertThat(ana.mail()).contains(MailStatus.ON);
            phone.tap(tr("settings.mail"));
            phone.eventually(() -> assertThat(ana.mail()).contains(MailStatus.OFF));
        } finally {
            inbox.stop();
        }
    }

    @Test
    public void linksAndNotificationsLeadToTheAccountOfTheirServer() throws Exception {
        installation.start();
        try (Installation choir = new Installation(folder.newFolder("choir").toPath())) {
            choir.start();
            Client ben = installation.person("Ben");
            Client cleo = choir.person("Cleo");
            String regatta = ben.meetings()
                    .invitation(propose(ben, "Regatta", "Ana").id())
                    .link();
            String rehearsal = cleo.meetings()
                    .invitation(propose(cleo, "Rehearsal", "Ana").id())
                    .link();
            register();

            join(rehearsal);
            phone.shows("where you have no account yet");
            inspect("add-server");
            phone.tap(tr("welcome.start"));
            phone.shows("Rehearsal");
            join(regatta);
            phone.shows("Regatta");
            phone.back();
            phone.shows(tr("phone.due", 1));
            assertThat(phone.texts()).contains("Regatta").doesNotContain("Rehearsal");
            inspect("two-servers");

            phone.leave();
            propose(cleo, "Concert", "Ana");
            phone.runJob();
            phone.die();
            tapNotification("Concert", tr("task.answer"));
            phone.shows("Concert");
            phone.back();
            phone.shows("Rehearsal");
            assertThat(phone.notifications()).isEmpty();

            phone.tap(tr("servers.switch", ""));
            phone.shows("Regatta");
            phone.tap(tr("tab.settings"));
            phone.tap(tr("delete"));
            phone.type(tr("delete.email"), Installation.email("Ana"));
            phone.tap(tr("delete.do"));
            phone.shows("Concert");
            assertThat(phone.app().models()).hasSize(1);
        }
    }

    private void join(String link) {
        phone.open(new Intent(Intent.ACTION_VIEW, Uri.parse(link)));
        phone.tap(tr("join.do"));
    }
}
