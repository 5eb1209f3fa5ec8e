package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.parley.cli.internal.demo.SampleFriend;
import org.parley.client.Client;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;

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
}
