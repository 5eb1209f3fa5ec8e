package org.parley.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.Test;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.run.Runs;
import org.robolectric.annotation.Config;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

/** Being let in by a mailed code, and being shut out by the operator. */
public class AdmissionTest extends OnPhone {
    @Test
    public void theMailedCodeIsStillAskedForAfterATripToTheMailApp() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        String invitation = ben.meetings()
                .invitation(propose(ben, "Retreat", "Ana", "Anna").id())
                .link();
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
            phone.type(tr("welcome.link"), invitation);
            phone.type(tr("welcome.name"), "Ana");
            phone.type(tr("welcome.email"), "anna@example.org");
            phone.tap(tr("welcome.start"));
            phone.shows(tr("phone.code", "anna@example.org"));

            phone.leave();
            phone.die();
            phone.launch();
            phone.tap(tr("phone.code.again"));
            phone.type(tr("welcome.email"), "ana@example.org");
            phone.tap(tr("welcome.start"));
            phone.type(tr("code"), "1234");
            phone.tap(tr("code.do"));
            phone.shows("wrong");
            inspect("code");

            String mail = (String) inbox.getMessages().get(1).getMimeMessage().getContent();
            phone.type(tr("code"), mail.replaceFirst("(?s)\\D*([\\d ]+).*", "$1"));
            phone.dieAndReturn();
            phone.tap(tr("code.do"));
            phone.shows(tr("task.answer"));
        } finally {
            inbox.stop();
        }
        phone.eventually(() -> assertThat(phone.texts().lines()).contains(tr("people.unconfirmed", "Ben")));
        assertThat(phone.application.getNoBackupFilesDir().list()).containsExactly("vault");
        inspect("unconfirmed");
    }

    @Test
    @Config(sdk = 35)
    public void anInvitationToARunSaysWhereToOpenIt() throws Exception {
        installation.start();
        Runs ben = installation.person("Ben").runs();
        String id = ben.start(
                        "Members",
                        "common",
                        List.of(Installation.email("Ana")),
                        OptionalInt.empty(),
                        Map.of(),
                        Input.of("a"))
                .id();
        phone.launch();
        phone.type(tr("welcome.link"), ben.link(id));
        introduce();
        phone.shows("Open it on a computer");

        phone.type(tr("welcome.link"), installation.link());
        introduce();
        phone.shows(tr("meetings.none"));
        ben.start(
                "Suppliers",
                "common",
                List.of(Installation.email("Ana")),
                OptionalInt.empty(),
                Map.of(),
                Input.of("a"));

        phone.shows(tr("phone.run", "Suppliers"));
        inspect("run-elsewhere");
    }

    @Test
    public void someoneWhoseAddressWasMistypedOrTakenStillGetsIn() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        String id = propose(ben, "Retreat", "Ana").id();
        String link = ben.meetings().invitation(id).link();
        Client.register(installation.settings("Eve"), link, "Eve", Installation.email("Ana"))
                .close();

        phone.launch();
        phone.type(tr("welcome.link"), link);
        phone.type(tr("welcome.name"), "Ana");
        phone.type(tr("welcome.email"), "anna@example.org");
        phone.tap(tr("welcome.start"));
        phone.shows("only those who were invited");
        introduce();

        phone.shows("your code");
        inspect("claim");
        ben.refresh();
        String code = ben.meetings().get(id).claims().get(1).code();
        phone.shows(code);
        ben.meetings().choose(id, code);
        phone.shows(tr("task.answer"));
    }

    @Test
    public void aRevokedAccountRestsAndCanStartAfresh() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        register();
        propose(ben, "Retreat", "Ana");
        phone.shows("Retreat");
        phone.leave();
        String link = installation.admin("readmit", "Ana");
        // A relay that starts asks at once who is revoked.
        installation.stop();
        installation.start();
        phone.die();
        phone.eventually(() -> assertThat(phone.runJob())
                .as("it does not try again, though a meeting is open")
                .isFalse());
        phone.die();
        assertThat(phone.runJob()).isFalse();
        tapNotification(
                tr("revoked"),
                tr("revoked.news", phone.app().model().orElseThrow().server()));
        phone.shows(tr("revoked.text"));
        phone.shows("Retreat");
        inspect("revoked");
        phone.tap(tr("afresh"));
        phone.confirm();
        phone.type(tr("welcome.link"), link);
        introduce();
        phone.shows(tr("meetings.none"));
    }
}
