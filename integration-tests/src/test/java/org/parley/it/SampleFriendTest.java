package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.parley.cli.internal.demo.SampleFriend;
import org.parley.cli.internal.demo.Sandbox;
import org.parley.cli.internal.demo.WebDemo;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingPreview;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.wire.spi.WebUrl;

class SampleFriendTest extends InMeetings {
    @Test
    void aSampleFriendAcceptsRepliesAndAnswersByItself() {
        List<Client> people = people(2);
        Client user = people.get(0);
        SampleFriend.animate(people.get(1));
        user.stayOnline(trouble -> {});

        user.friends().add("p2@example.org");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> user.friends().list().get(0).status() == Friend.Status.FRIEND);
        user.chats().send("p2@example.org", "Hello");
        String id = create(people, among(people, 2));
        user.meetings().answer(id, Answer.parse(slots(2), "2"));

        await().atMost(Duration.ofMinutes(1))
                .until(() -> user.meetings().get(id).state() == Meeting.State.DECIDED
                        && user.chats().get("p2@example.org").unread() == 1);
        assertThat(user.meetings().get(id).winners()).containsExactly(slots(2).get(1));
    }

    @Test
    void inTheWebDemoAVisitorsAnswerLeadsToAResult() {
        StringWriter out = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out, true), new PrintWriter(new StringWriter()), Map.of());
        WebDemo.start(world.track(new Sandbox(terminal)), terminal);
        String link = out.toString().strip();
        WebUrl page = WebUrl.parse(link.substring(0, link.indexOf('#')));
        ClientSettings browser = ClientSettings.on(
                FileBlobStore.in(world.folder.resolve("visitor")), () -> new WebTransport(page, world.clock));

        MeetingPreview lunch = Client.preview(browser, link);
        Client visitor = world.track(Client.register(browser, link, "Visitor", "visitor@example.org"));
        visitor.meetings().answer(lunch.id(), Answer.availability(lunch.slots(), lunch.slots(), List.of()));

        await().atMost(Duration.ofMinutes(1)).until(() -> {
            visitor.sync();
            return visitor.meetings().get(lunch.id()).state() == Meeting.State.DECIDED;
        });
        assertThat(visitor.meetings().get(lunch.id()).notCounted()).isEmpty();
    }
}
