package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Optional;
import javax.swing.JButton;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Meeting;

class OrganisingTest extends OnScreen {
    @Test
    void aMeetingWithAQuorumIsDecidedWhileOneStaysAway() {
        Client ben = servers.person("Ben", BEN);
        Client cleo = servers.person("Cleo", CLEO);
        startAsAna();
        app.click("meeting.new");
        app.fill("details.title", "Board");
        app.click("next");
        app.click("slots.later");
        app.click("cell");
        app.click("next");
        app.fill("people.emails", BEN + ", " + CLEO);
        app.click("method.open");
        app.click("method.advanced");
        app.select("method.quorum", 1);
        app.click("next");
        app.find(JButton.class, "invitation.copy");
        app.click("done");
        app.click("revoke");
        app.shows(tr("revoke.text"));
        app.click("revoke");
        assertThat(meeting(ben, "Board").method().quorum()).hasValue(2);

        answer(cleo, "Board", "1");
        cleo.sync();
        answer(ben, "Board", "1");
        app.click("cell");
        app.click("answer.send");

        app.showsWhile(tr("state.decided"), ben::sync);
        assertThat(meeting(ben, "Board").score()).hasValue(3);
    }

    @Test
    void theOrganiserChoosesBetweenTwoAccountsUnderOneAddress() {
        Client real;
        String id;
        try (Client ana = Client.register(ClientSettings.in(home()), servers.link, "Ana", ANA)) {
            id = propose(ana, "Board", 2, terms -> terms, BEN).id();
            answer(ana, "Board", "1");
            String link = ana.meetings().invitation(id).link();
            servers.person("Not Ben", BEN, link);
            real = servers.person("Ben", BEN, link);
        }
        app.start(Optional.empty());

        app.shows(tr("claim.organiser", BEN));
        app.shows(tr("person.choose"));
        app.inspect("claims");
        app.click("choose");
        app.select("people.person", 1);
        app.inspect("choose");
        app.click("choose.do");

        app.shows(tr("meeting.new-account", "Ben"));
        real.refresh();
        assertThat(real.meetings().get(id).task()).isEqualTo(Meeting.Task.ANSWER);
    }

    @Test
    void aGroupsStarterChangesItsMembersAndLeaves() {
        Client ben = servers.person("Ben", BEN);
        Client cleo = servers.person("Cleo", CLEO);
        startAsAna();
        app.click("tab.chats");
        app.click("group.new");
        app.fill("group.title", "Club");
        app.fill("people.emails", BEN);
        app.click("group.start");
        app.click("group.members");

        app.fill("email", CLEO);
        app.click("people.add");
        app.shows("Cleo");
        app.click("group.remove");
        App.eventually().until(() -> membersSeenBy(cleo).equals(List.of(ANA, CLEO)));
        app.click("group.leave");
        app.shows(tr("group.leave.text", "Club"));
        app.click("group.leave");

        app.shows(tr("chat.ended"));
        assertThat(membersSeenBy(cleo)).containsExactly(CLEO);
        assertThat(membersSeenBy(ben)).doesNotContain(BEN);
    }

    private static List<String> membersSeenBy(Client person) {
        person.refresh();
        return person.chats().list().get(0).members().stream()
                .map(Contact::email)
                .toList();
    }
}
