package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.channel.internal.Channel;
import org.parley.client.chat.ChatLine;
import org.parley.client.friends.Friend;

class FriendsAndChatTest extends InMeetings {
    private static final String ADA = "ada@example.org";
    private static final String BEN = "ben@example.org";

    private Client ada;
    private Client ben;

    @BeforeEach
    void register() {
        ada = world.register("ada");
        ben = world.register("ben");
    }

    private void befriend() {
        ada.friends().add(BEN);
        ben.friends().accept(ADA);
    }

    private static List<Friend.Status> statuses(Client client) {
        client.refresh();
        return client.friends().list().stream().map(Friend::status).toList();
    }

    private static List<String> lines(Client client, String chat) {
        client.refresh();
        return client.chats().history(chat).stream().map(ChatLine::text).toList();
    }

    @Test
    void aFriendshipTakesBothAndEitherCanEndIt() {
        assertThatThrownBy(() -> ben.friends().accept(ADA)).hasMessageContaining("has not asked");
        ada.friends().add(BEN);
        assertThat(statuses(ada)).containsExactly(Friend.Status.ASKED);
        assertThat(statuses(ben)).containsExactly(Friend.Status.ASKS);
        assertThatThrownBy(() -> ada.chats().send(BEN, "hello")).hasMessageContaining("not friends");

        ben.friends().accept(ADA);
        assertThat(statuses(ada)).containsExactly(Friend.Status.FRIEND);
        ada.chats().send(BEN, "hello");

        ben.friends().remove(ADA);
        assertThat(statuses(ada)).isEmpty();
        assertThatThrownBy(() -> ada.chats().send(BEN, "again")).hasMessageContaining("not friends");
        assertThat(lines(ben, ADA)).containsExactly("hello");
        ada.friends().add(BEN);
        assertThat(statuses(ben)).containsExactly(Friend.Status.ASKS);
    }

    @Test
    void linesArriveLaterInOrderAndReachASecondDevice() {
        befriend();
        ada.chats().send(BEN, "first");
        world.servers.stopRelay();
        assertThat(ada.chats().send(BEN, "second\r\nline")).isFalse();
        assertThat(ada.chats().history(BEN)).extracting(ChatLine::sent).containsExactly(true, false);
        ada.close();
        world.servers.startRelay();
        world.open("ada").sync();

        assertThat(lines(ben, ADA)).containsExactly("first", "second\nline");
        assertThat(ben.chats().get(ADA).unread()).isEqualTo(2);
        ben.chats().markRead(ADA);
        assertThat(ben.chats().get(ADA).unread()).isZero();
        Client phone = world.restore(ben, "phone");
        phone.chats().send(ADA, "third");
        assertThat(lines(ben, ADA)).containsExactly("first", "second\nline", "third");
    }

    @Test
    void aBlockHidesRequestsInvitationsAndLinesOnEveryDevice() {
        Client cleo = world.register("cleo");
        String group = cleo.chats().startGroup("Club", List.of(ADA, BEN)).id();
        ada.friends().block(BEN);

        ben.friends().add(ADA);
        ben.meetings().create(among(List.of(ben, ada), 2));
        ben.chats().send(group, "from ben");
        cleo.chats().send(group, "from cleo");

        Client phone = world.restore(ada, "phone");
        assertThat(statuses(phone)).containsExactly(Friend.Status.BLOCKED);
        assertThat(phone.meetings().list()).isEmpty();
        assertThat(lines(phone, group)).containsExactly("from cleo");
        assertThat(statuses(ben)).containsExactly(Friend.Status.ASKED);
        ada.friends().remove(BEN);
        assertThat(statuses(phone)).containsExactly(Friend.Status.ASKS);
    }

    @Test
    void friendsSeeEachOtherComeAndGoAndStrangersDoNot() {
        befriend();
        Client cleo = world.register("cleo");
        cleo.friends().add(ADA);
        AtomicReference<List<Friend>> told = new AtomicReference<>(List.of());
        ben.friends().watch(told::set);
        Stream.of(ada, ben, cleo).forEach(client -> client.stayOnline(trouble -> {}));

        await().atMost(Duration.ofSeconds(30)).until(() -> told.get().stream().anyMatch(Friend::online));
        assertThat(cleo.friends().check()).noneMatch(Friend::online);
        ada.close();
        await().atMost(Duration.ofSeconds(30)).until(() -> told.get().stream().noneMatch(Friend::online));
    }

    @Test
    void aChangeOfKeysIsShownAndStopsInvitationsUntilItIsAccepted() {
        befriend();
        String number = ada.friends().safetyNumber(BEN);
        assertThat(number).isEqualTo(ben.friends().safetyNumber(ADA)).matches("\\d{5}( \\d{5}){11}");
        ada.friends().verify(BEN, number.replace(" ", ""));
        assertThat(ada.friends().check()).singleElement().matches(friend -> friend.verified() && !friend.keyChanged());
        ben.deleteAccount();
        Client again = world.register("ben");

        assertThatThrownBy(() -> ada.meetings().create(among(List.of(ada, again), 2)))
                .hasMessageContaining("keys of ben@example.org have changed");
        again.friends().add(ADA);
        ada.refresh();
        assertThat(world.open("ada").friends().list())
                .singleElement()
                .matches(friend -> friend.keyChanged() && !friend.verified());
        assertThatThrownBy(() -> ada.friends().verify(BEN, number)).hasMessageContaining("not your safety number");

        ada.friends().verify(BEN, again.friends().safetyNumber(ADA));
        assertThat(ada.friends().accept(BEN))
                .isEqualTo(new Friend(new Contact("ben", BEN, false), Friend.Status.FRIEND, false, true, false));
        ada.meetings().create(among(List.of(ada, again), 2));
    }

    @Test
    void aGroupsNewcomerReadsItsHistoryAndARemovedMemberNothingNew() {
        Client cleo = world.register("cleo");
        String group = ada.chats().startGroup("Club", List.of(BEN)).id();
        ben.chats().send(group, "before");
        assertThatThrownBy(() -> ben.chats().add(group, "cleo@example.org"))
                .hasMessageContaining("who started the group");

        ada.chats().remove(group, BEN);
        ada.chats().add(group, "cleo@example.org");
        cleo.chats().send(group, "after");

        assertThat(lines(cleo, group)).containsExactly("before", "after");
        assertThat(lines(ben, group)).containsExactly("before");
        assertThat(ben.chats().get(group).writable()).isFalse();
        // Even with the relay's help.
        Channel removed = unchecked("ben", group);
        Channel member = unchecked("cleo", group);
        assertThatThrownBy(() ->
                        removed.payload(member.log().posts().get(member.log().head() - 1)))
                .hasMessageContaining("does not decrypt");
    }
}
