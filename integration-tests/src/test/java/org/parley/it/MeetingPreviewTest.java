package org.parley.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.account.internal.AnonymousCalls;
import org.parley.client.account.internal.TlsTransport;
import org.parley.client.account.spi.Transport;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.LinkPreview;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingPreview;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.NoPreviewException;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.log.LinkEndorsement;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.rpc.RelayRequest;

/** What a link's holder can read before they have an account. */
class MeetingPreviewTest extends InMeetings {
    private MeetingPreview preview(String link) {
        return Client.preview(world.settings("stranger"), link);
    }

    private void assertShows(String link, Meeting meeting) {
        assertThat(preview(link))
                .isEqualTo(new MeetingPreview(
                        meeting.id(),
                        meeting.organiser(),
                        meeting.details(),
                        meeting.slots(),
                        meeting.method(),
                        meeting.allowsTies(),
                        meeting.isRanked(),
                        meeting.openToAnyone(),
                        meeting.deadline(),
                        meeting.reveals(),
                        false));
    }

    private <R> R askAnonymously(Link link, RelayRequest<R> request) {
        try (Transport transport = new TlsTransport(world.clock, Optional.empty())) {
            return AnonymousCalls.toRelay(transport, link, request);
        }
    }

    private Bytes sealedFor(Link link) {
        Link.Ticket ticket = link.ticket().orElseThrow();
        Bytes pass = LinkEndorsement.previewPass(new SigningKey(ticket.seed()), ticket.channel());
        return askAnonymously(link, new RelayRequest.GetPreview(ticket.channel(), pass))
                .preview()
                .orElseThrow();
    }

    @Test
    void theLinkShowsTheTermsAsTheyChangeUntilItIsWithdrawn() {
        List<Client> people = people(2);
        Client organiser = people.get(0);
        String id = create(people, among(people, 3).withMethod(Method.availability()));
        String link = organiser.meetings().invitation(id).link();
        assertShows(link, organiser.meetings().get(id));

        Details longer = new Details("Zymurgy, longer", "", "", BERLIN, Duration.ofHours(2));
        assertShows(
                link,
                organiser
                        .meetings()
                        .edit(id, longer, organiser.meetings().get(id).slots().subList(0, 2)));
        assertShows(link, organiser.meetings().extend(id, Optional.of(Instant.parse("2091-02-01T00:00:00Z"))));
        int entries = RelayStore.entries(world, id).size();
        people.forEach(Client::sync);
        assertThat(RelayStore.entries(world, id)).hasSize(entries);

        answerAll(people, id, "1", "1");
        settle(people, id);
        assertThat(preview(link).ended()).isTrue();
        assertThat(world.folder.resolve("stranger")).doesNotExist();

        organiser.meetings().revokeLink(id);
        assertThatThrownBy(() -> preview(link))
                .isExactlyInstanceOf(BadInputException.class)
                .hasMessageContaining("withdrawn");
        assertThatThrownBy(() -> preview(world.servers.link().text())).hasMessageContaining("not a meeting’s");
    }

    @Test
    void theLargestTermsFitAndOtherProtocolsAreNamed() {
        List<Client> people = people(2);
        Details wordy = new Details("会".repeat(200), "議".repeat(200), "録".repeat(4000), BERLIN, Duration.ofHours(1));
        Client organiser = people.get(0);
        String large = create(people, among(people, 3).withMethod(Method.availability()));
        String mpros = create(people, among(people, 3).withMethod(Method.mpros("sr-sb", Map.of())));

        Meeting edited = organiser.meetings().edit(large, wordy, slots(500));

        assertShows(organiser.meetings().invitation(large).link(), edited);
        assertShows(
                organiser.meetings().invitation(mpros).link(),
                organiser.meetings().get(mpros));
    }

    @Test
    void theHolderGetsNothingElseAndOthersGetNothing() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        Link link = Link.parse(people.get(0).meetings().invitation(id).link());
        Link.Ticket ticket = link.ticket().orElseThrow();
        Bytes before = sealedFor(link);

        answer(people.get(1), id, "1");
        people.get(0).sync();

        assertThat(sealedFor(link)).isEqualTo(before);
        assertThat(new String(before.toArray(), ISO_8859_1)).doesNotContain("zymurgy", "p1@");
        Bytes plain = SecretKey.derive("link-preview-key", ticket.seed())
                .decrypt(ticket.channel().bytes(), before)
                .orElseThrow();
        assertThat(new String(plain.toArray(), ISO_8859_1)).contains("zymurgy").doesNotContain("p2@", "p3@");
        assertThatThrownBy(() -> askAnonymously(link, new RelayRequest.Read(ticket.channel(), 0)))
                .hasMessageContaining("needs a user's certificate");
        for (ChannelId channel : List.of(ticket.channel(), new ChannelId(Bytes.random(ChannelId.LENGTH)))) {
            Bytes pass = LinkEndorsement.previewPass(new SigningKey(Bytes.random(32)), channel);
            assertThatThrownBy(() -> askAnonymously(link, new RelayRequest.GetPreview(channel, pass)))
                    .hasMessageContaining("withdrawn or is not valid");
        }
    }

    @Test
    void neitherTheRelayNorAnotherHolderCanForgeTheTerms() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        Link link = Link.parse(people.get(0).meetings().invitation(id).link());
        Link.Ticket ticket = link.ticket().orElseThrow();
        Bytes genuine = sealedFor(link);
        SecretKey key = SecretKey.derive("link-preview-key", ticket.seed());
        Bytes context = ticket.channel().bytes();
        Fields altered =
                Fields.decode(key.decrypt(context, genuine).orElseThrow()).put("content", new Fields().encode());
        Bytes byMember = LinkPreview.seal(
                unchecked("p2", id),
                world.track(sessionIn(world.folder.resolve("p2"), world.clock)),
                ticket.seed(),
                new Fields());
        Fields posingAsOpener = Fields.decode(key.decrypt(context, byMember).orElseThrow())
                .put("opener", unchecked("p2", id).me().bytes());

        assertThat(LinkPreview.open(ticket, link.authority(), genuine).owner().name())
                .isEqualTo("p1");
        for (Bytes forged : List.of(
                genuine.slice(0, genuine.length() - 1),
                key.encrypt(context, altered.encode()),
                byMember,
                key.encrypt(context, posingAsOpener.encode()))) {
            assertThatThrownBy(() -> LinkPreview.open(ticket, link.authority(), forged))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("not from its organiser");
        }
        assertThatThrownBy(() -> LinkPreview.open(ticket, Bytes.random(32), genuine))
                .isInstanceOf(Refusal.class);
    }

    @Test
    void aLinkWithoutTermsSaysSoUntilItsOrganiserConnects() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        String link = people.get(0).meetings().invitation(id).link();
        Channel channel = unchecked("p1", id);
        VerifiedEntry linked = channel.log().posts().get(1);
        LinkEndorsement inForce = channel.log().membership().invitation().orElseThrow();
        channel.members()
                .endorse(
                        OutgoingEntry.action(channel.fields(linked)),
                        channel.note(linked),
                        new LinkEndorsement(inForce.key(), inForce.guests()),
                        log -> true);

        people.get(1).sync();
        assertThatThrownBy(() -> preview(link)).isInstanceOf(NoPreviewException.class);

        people.get(0).sync();
        assertShows(link, people.get(0).meetings().get(id));
        assertThat(unchecked("p1", id)
                        .log()
                        .membership()
                        .invitation()
                        .orElseThrow()
                        .guests())
                .isEqualTo(inForce.guests());
    }

    @Test
    void aNewPreviewDoesNotBringBackALinkThatAnotherDeviceHasWithdrawn() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        String link = people.get(0).meetings().invitation(id).link();
        Channel behind = unchecked("p1", id);
        VerifiedEntry linked = behind.log().posts().get(1);
        people.get(0).meetings().revokeLink(id);

        behind.members()
                .replacePreview(
                        OutgoingEntry.action(behind.fields(linked)),
                        behind.note(linked),
                        behind.log().membership().invitation().orElseThrow(),
                        new Fields());

        assertThatThrownBy(() -> preview(link)).hasMessageContaining("withdrawn");
    }
}
