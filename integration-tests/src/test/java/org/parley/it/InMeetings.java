package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.client.Client;
import org.parley.client.account.internal.Identity;
import org.parley.client.account.internal.Session;
import org.parley.client.account.internal.TlsTransport;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Channels;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.client.recovery.internal.Recovery;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;

/** What the tests of meetings share. */
abstract class InMeetings extends InWorld {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    static final Details DETAILS =
            new Details("Quarterly zymurgy", "The Oast House", "Bring mugwort", BERLIN, Duration.ofHours(1));

    static List<Slot> slots(int count) {
        return IntStream.range(0, count)
                .mapToObj(i ->
                        Slot.at(Instant.parse("2091-03-01T09:00:00Z").plus(Duration.ofDays(i)), Duration.ofHours(1)))
                .toList();
    }

    List<Client> people(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> world.register("p" + i))
                .toList();
    }

    static String emailOf(Client client) {
        return client.account().me().email();
    }

    /** A meeting of all of them, organised by the first. */
    static Proposal among(List<Client> people, int slots) {
        return Proposal.of(
                DETAILS,
                slots(slots),
                people.stream()
                        .skip(1)
                        .map(client -> new Invitee(emailOf(client), Invitee.Need.BY_RULE))
                        .toList());
    }

    static String create(List<Client> people, Proposal proposal) {
        return people.get(0).meetings().create(proposal).id();
    }

    static Meeting seenBy(Client client, String id) {
        client.refresh();
        return client.meetings().get(id);
    }

    /** One visit in which the client answers, as {@code meeting answer} does. An empty ranking is "none of these". */
    static void answer(Client client, String id, String ranking) {
        List<Slot> slots = seenBy(client, id).slots();
        client.meetings().answer(id, ranking.isEmpty() ? Answer.none(slots) : Answer.parse(slots, ranking));
        client.sync();
    }

    static void answerAll(List<Client> people, String id, String... rankings) {
        for (int i = 0; i < rankings.length; i++) {
            answer(people.get(i), id, rankings[i]);
        }
    }

    /** One visit in which the client answers as a guest of the keyholders that it is shown. */
    static void answerAsGuest(Client client, String id, String ranking) {
        Meeting meeting = seenBy(client, id);
        client.meetings()
                .answerAsGuest(
                        id,
                        Answer.parse(meeting.slots(), ranking),
                        meeting.keyChoice().orElseThrow().keyholders());
        client.sync();
    }

    /** A meeting in which nobody can rule a slot out, organised by the first of them. */
    static Proposal allOptional(List<Client> people, int slots) {
        return Proposal.of(
                DETAILS,
                slots(slots),
                people.stream()
                        .map(client -> new Invitee(emailOf(client), Invitee.Need.OPTIONAL))
                        .toList());
    }

    /** Everyone comes back until a whole round of visits posts nothing. */
    Meeting settle(List<Client> people, String id) {
        int before;
        do {
            before = RelayStore.entries(world, id).size();
            people.forEach(Client::sync);
        } while (RelayStore.entries(world, id).size() > before);
        List<Meeting> views = people.stream().map(client -> seenBy(client, id)).toList();
        assertThat(views.stream()
                        .map(view -> List.of(view.state(), view.score(), view.winners()))
                        .distinct())
                .hasSize(1);
        return views.get(0);
    }

    long finishEntries(String id) {
        return RelayStore.entries(world, id).stream()
                .filter(entry -> entry.header().key().contains("/finish"))
                .count();
    }

    static List<String> emails(List<Participant> people) {
        return people.stream().map(Participant::email).toList();
    }

    static void assertResult(Meeting meeting, int score, Integer... winners) {
        assertThat(meeting.state())
                .as("%s", meeting.problem())
                .isEqualTo(winners.length == 1 ? Meeting.State.DECIDED : Meeting.State.TIED);
        assertThat(meeting.score()).hasValue(score);
        assertThat(meeting.winners().stream().map(slot -> meeting.slots().indexOf(slot) + 1))
                .containsExactly(winners);
    }

    static Session sessionIn(Path home, Clock clock) {
        Vault vault = Vault.open(FileBlobStore.in(home), KeyGuard.none());
        return new Session(vault, Identity.in(vault).orElseThrow(), new TlsTransport(clock, Optional.empty()), clock);
    }

    /** A channel as a modified client would use it: with a member's keys, and none of a meeting's checks. */
    Channel unchecked(String device, String id) {
        Session session = world.track(sessionIn(world.folder.resolve(device), world.clock));
        Channel channel = new Channels(session, new Recovery(session)).get(new ChannelId(Bytes.fromHex(id)));
        channel.refresh();
        return channel;
    }
}
