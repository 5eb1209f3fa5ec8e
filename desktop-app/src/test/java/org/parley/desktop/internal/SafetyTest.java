package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JTextField;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;

class SafetyTest extends OnScreen {
    private static final String MARKUP = "<html><b>bold</b><img src=none.png>";

    @Test
    void markupInNamesTitlesAndLinesShowsAsText() {
        Client ben = servers.person(MARKUP, BEN);
        startAsAna();
        ben.friends().add(ANA);
        app.click("tab.friends");
        app.click("friend.accept");
        app.find(JButton.class, "friend.write");
        showsAsText("markup-friend");
        app.click("friend.block");
        showsAsText("markup-confirm");
        app.click("back");

        app.click("tab.chats");
        app.click("group.new");
        app.fill("group.title", MARKUP + " group");
        app.click("people.person");
        showsAsText("group-new");
        app.click("group.start");
        app.find(JButton.class, "group.members");
        ben.refresh();
        ben.chats().list().forEach(chat -> ben.chats().send(chat.id(), MARKUP + " line"));
        app.shows(MARKUP + " line");
        showsAsText("markup-chat");
        app.click("group.members");
        showsAsText("group-members");
        app.click("done");

        app.click("tab.meetings");
        Meeting meeting = propose(ben, "Plain", 1, terms -> terms, ANA);
        ben.meetings()
                .edit(
                        meeting.id(),
                        new Details(
                                MARKUP + " title",
                                MARKUP,
                                MARKUP,
                                meeting.details().zone(),
                                Duration.ofHours(1)),
                        meeting.slots());
        app.openRow("tab.meetings", MARKUP + " title");
        showsAsText("markup-meeting");
        app.click("decline");
        app.shows(tr("decline.text"));
        app.click("decline");
        app.shows(tr("person.declined"));
    }

    @Test
    void theChecksCatchWhatTheyLookFor() {
        app.start(Optional.empty());
        app.shows(tr("welcome.title"));
        Choice<String> choice = Controls.named(new Choice<>(List.of(MARKUP), text -> text), "email");
        assertThat(App.onScreen(() -> {
                    app.stage().open(Controls.column(0, new JLabel("<html><b>bold"), new JTextField(), choice));
                    return Audit.faults(app.stage());
                }))
                .satisfiesExactly(
                        first -> assertThat(first).contains("HTML"),
                        second -> assertThat(second).contains("accessible name"));

        App.onScreen(() -> {
            try (Client careless = Client.register(
                    ClientSettings.in(folder.resolve("careless")).withClock(watch), servers.link, "Cleo", CLEO)) {
                propose(careless, "Lunch", 1, terms -> terms, BEN);
            }
        });
        assertThat(watch.findings).contains("the client's clock", Client.class.getName());
        watch.close();
        watch = new EventThreadWatch();
    }

    private void showsAsText(String screen) {
        app.shows(MARKUP);
        app.inspect(screen);
    }
}
