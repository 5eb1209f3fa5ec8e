package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.MailStatus;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.it.Browser.Device;
import org.parley.wire.spi.WebUrl;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;
import org.subethamail.wiser.WiserMessage;

/** A server that confirms addresses by mail, and people who lose their browser's data. */
class BrowserMailTest extends InBrowsers {
    private final Wiser inbox = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));

    @Override
    WebUrl serve() throws IOException {
        inbox.start();
        world.track(inbox::stop);
        world.restartWithMail(inbox.getServer().getPortAllocated());
        return super.serve();
    }

    private String lastCodeMail() throws Exception {
        String last = "";
        for (WiserMessage mail : inbox.getMessages()) {
            if (mail.getMimeMessage().getSubject().equals("Your Parley code")) {
                last = (String) mail.getMimeMessage().getContent();
            }
        }
        return last;
    }

    private String lastCode() throws Exception {
        return lastCodeMail().replaceFirst("(?s)\\D*([\\d ]+).*", "$1");
    }

    private Client confirmed(String name) throws Exception {
        assertThatThrownBy(() -> world.register(name)).isInstanceOf(CodeNeededException.class);
        return world.track(Client.register(
                world.settings(name), world.servers.link().text(), name, World.email(name), lastCode()));
    }

    @Test
    void aKeyholderGivesTheMailedCodeLosesEverythingAndGetsBackInByAnotherCode() throws Exception {
        Client ada = online(confirmed("ada"));
        String id =
                ada.meetings().create(inviting(Method.availability(), "ben")).id();
        String link = webLink(ada, id);

        Browser phone = chromium(Device.PHONE).open(link).tap(1).press("Send my answer");
        giveName(phone, "Ben").shows("A code is on its way to ben@example.org");
        phone.open(webLink(
                        ada,
                        ada.meetings()
                                .create(inviting(Method.tally(Rule.SUM, 2), "ben"))
                                .id()))
                .shows("Tick every time")
                .lacks("A code is on its way");
        ada.meetings().edit(id, DETAILS, twiceDaily(3));
        phone.open(link).reload().shows("A code is on its way");
        phone.type("The code", "12345678")
                .press("Confirm")
                .shows("code is wrong")
                .check("code");
        phone.type("The code", lastCode())
                .press("Confirm")
                .shows("The meeting has just changed")
                .press("Send my answer")
                .shows("Thank you for your answer")
                .lacks("still adding");
        phone.press("Account").shows("Mail me about my meetings");
        String lost = phone.press("Show my personal link").valueOf("Link");
        phone.press("Close")
                .press("Remove from this browser")
                .check("erase")
                .press("Remove it")
                .shows("Keep your calendar private");

        giveName(
                        phone.open(link)
                                .showsMarks("NO", "NO", "NO", "NO", "NO", "NO")
                                .tap(2)
                                .press("Send my answer"),
                        "Ben")
                .shows("A code is on its way");
        phone.type("The code", lastCode())
                .press("Confirm")
                .shows("has been here before")
                .check("taken");
        phone.press("I have lost it").shows("A code is on its way");
        assertThat(lastCodeMail()).contains("ENDS YOUR PRESENT ACCOUNT");
        phone.type("The code", lastCode()).press("Confirm").shows("Thank you for your answer", "Thu 1 Mar, 14:00");

        sayYes(ada, id, 1, 2);
        phone.shows("The time is set", "14:00 – 15:00");
        assertResult(awaitState(ada, id, Meeting.State.DECIDED), 2, 2);
        assertThatThrownBy(() -> Client.restore(world.settings("finder"), lost)).hasMessageContaining("deleted");
    }

    @Test
    void aCodeWhoseMailGaveNoWarningEndsNoAccount() throws Exception {
        Client ada = confirmed("ada");
        String link = world.servers.link().text();
        assertThatThrownBy(() -> Client.register(world.settings("other"), link, "Ada", World.email("ada")))
                .isInstanceOf(CodeNeededException.class);
        assertThat(lastCodeMail()).doesNotContain("ENDS YOUR");
        assertThatThrownBy(() -> Client.replaceAccount(
                        world.settings("other"), link, "Ada", World.email("ada"), Optional.of(lastCode())))
                .hasMessageContaining("code is wrong");
        assertThat(ada.account().check()).isEqualTo(MailStatus.ON);
    }
}
