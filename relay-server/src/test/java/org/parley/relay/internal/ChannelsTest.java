package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.NOT_FOUND;
import static org.parley.wire.Refusal.Code.UNKNOWN_OPERATION;
import static org.parley.wire.Refusal.Code.UNTRUSTED;
import static org.parley.wire.spi.rpc.Appended.Outcome.CONFLICT;
import static org.parley.wire.spi.rpc.Appended.Outcome.DUPLICATE;
import static org.parley.wire.spi.rpc.Appended.Outcome.STORED;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.LinkEndorsement;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.EntryPage;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Listing;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.RelayRequest.Append;
import org.parley.wire.spi.rpc.RelayRequest.GetChunk;
import org.parley.wire.spi.rpc.RelayRequest.ListChannels;
import org.parley.wire.spi.rpc.RelayRequest.PutChunk;
import org.parley.wire.spi.rpc.RelayRequest.Read;
import org.parley.wire.spi.rpc.RelayRequest.SetState;
import org.parley.wire.spi.rpc.Request;

class ChannelsTest extends RelayFixture {
    private static final ListChannels LIST = new ListChannels(Optional.empty());

    @Test
    void newsReachesEveryConnectionOfEveryMemberAndNobodyElse() {
        Installation.Client bobsPhone = site.connect(bob);
        asAda.call(ada.say(channel, "hello"));
        for (Installation.Client member : List.of(asAda, asBob, bobsPhone)) {
            await().until(() -> member.pushes().contains(new Push.News(channel, 2)));
        }
        assertThat(asEve.pushesSoFar()).isEmpty();
    }

    @Test
    void aMemberWhoWasAwayCatchesUpAfterARestart() {
        Append said = ada.say(channel, "hello");
        asAda.call(said);
        site.restart(Optional.empty());
        Installation.Client back = site.connect(bob);
        assertThat(back.call(LIST))
                .isEqualTo(new Listing(
                        List.of(new Listing.Item(channel, 2)), false, back.call(new RelayRequest.GetGeneration())));
        assertThat(back.call(new Read(channel, 1)).entries()).singleElement().satisfies(entry -> {
            assertThat(entry.sequence()).isEqualTo(2);
            assertThat(entry.signed()).isEqualTo(said.signed());
            assertThat(entry.attachments()).isEqualTo(said.attachments());
        });
        assertThat(back.call(new Read(channel, 7)).entries()).isEmpty();
    }

    @Test
    void entriesAndPagesCarryTheRelaysClock() {
        site.clock.advance(Duration.ofDays(3));
        Instant before = site.clock.instant().minusMillis(1);
        asAda.call(ada.say(channel, "hello"));
        EntryPage page = asBob.call(new Read(channel, 1));
        assertThat(page.entries().get(0).time()).isBetween(before, page.now());
    }

    @Test
    void aLongLogComesInPagesThatFitAFrame() {
        for (int i = 0; i < 150; i++) {
            asAda.call(ada.say(channel, "step/" + i, Bytes.random(Limits.ATTACHMENT_BYTES)));
        }
        EntryPage first = asBob.call(new Read(channel, 0));
        EntryPage second = asBob.call(new Read(channel, first.entries().size()));
        assertThat(first.head()).isEqualTo(151);
        assertThat(second.entries()).isNotEmpty();
        assertThat(Stream.concat(first.entries().stream(), second.entries().stream())
                        .map(entry -> (int) entry.sequence()))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 151).boxed().toList());
    }

    @Test
    void manyChannelsAreListedInPagesInOrderOfTheirIds() {
        List<String> opened = IntStream.rangeClosed(0, ChannelReads.LISTED_CHANNELS)
                .mapToObj(i -> asEve.open(eve.open()).toString())
                .sorted()
                .toList();
        Listing first = asEve.call(LIST);
        Listing second = asEve.call(new ListChannels(
                Optional.of(first.channels().get(first.channels().size() - 1).channel())));
        assertThat(first.more()).isTrue();
        assertThat(second.more()).isFalse();
        assertThat(Stream.concat(first.channels().stream(), second.channels().stream())
                        .map(item -> item.channel().toString()))
                .containsExactlyElementsOf(opened);
    }

    @Test
    void aDuplicateIsFoundBeforeAConflictOrARemoval() {
        asBob.call(bob.say(channel, "answer"));
        asAda.call(ada.change(channel, new Change.Remove(List.of(bob.id()))));
        Append again = bob.say(channel, "answer");
        assertThat(asBob.call(new Append(again.signed(), List.of(), Optional.of(1L))))
                .isEqualTo(new Appended(DUPLICATE, 2));
        assertThat(asAda.call(ada.say(channel, "answer"))).isEqualTo(new Appended(STORED, 4));
    }

    @Test
    void aConditionalAppendIsStoredOnlyAtItsHead() {
        asAda.call(ada.say(channel, "first"));
        Append said = bob.say(channel, "second");
        assertThat(asBob.call(new Append(said.signed(), said.attachments(), Optional.of(1L))))
                .isEqualTo(new Appended(CONFLICT, 2));
        assertThat(asBob.call(new Append(said.signed(), said.attachments(), Optional.of(2L))))
                .isEqualTo(new Appended(STORED, 3));
    }

    @Test
    void aLargeBodyTravelsAsChunksThatArePutFirst() {
        Bytes message = Bytes.random(2 * Limits.CHUNK_BYTES + 5);
        List<Bytes> chunks = Body.split(message);
        asAda.call(new PutChunk(channel, chunks.get(0)));
        asAda.isRefused(ada.say(channel, "large", message), NOT_FOUND, "has not been put");
        chunks.forEach(chunk -> asAda.call(new PutChunk(channel, chunk)));
        asAda.call(ada.say(channel, "large", message));
        Body body = asBob.call(new Read(channel, 1)).entries().get(0).header().message();
        assertThat(Bytes.concat(body.chunks().stream()
                        .map(digest -> asBob.call(new GetChunk(channel, digest)))
                        .toList()))
                .isEqualTo(message);
    }

    @Test
    void aChunkBelongsToOneChannelAndMayPrecedeItsOpening() {
        Bytes chunk = Bytes.random(100);
        Append first = eve.open();
        asEve.call(new PutChunk(first.signed().header().channel(), chunk));
        assertThat(asEve.call(new GetChunk(asEve.open(first), chunk.sha256()))).isEqualTo(chunk);
        asAda.isRefused(new GetChunk(channel, chunk.sha256()), NOT_FOUND, "no such chunk");
    }

    @Test
    void bodiesMustBeWhatTheHeaderSays() {
        Bytes small = Bytes.random(50);
        for (List<Bytes> wrong : List.of(List.<Bytes>of(), List.of(Bytes.random(50)), List.of(small, small))) {
            asAda.isRefused(
                    ada.entry(channel, "a", 0, Body.of(small), Optional.empty(), wrong), MALFORMED, "attachments");
        }
        Body understated = new Body(49, List.of(small.sha256()));
        asAda.isRefused(
                ada.entry(channel, "a", 0, understated, Optional.empty(), List.of(small)), MALFORMED, "attachments");
        asAda.call(new PutChunk(channel, small));
        Body overstated = new Body(20_000, List.of(small.sha256()));
        asAda.isRefused(ada.entry(channel, "a", 0, overstated, Optional.empty(), List.of()), MALFORMED, "size");
        assertThat(asAda.call(new Read(channel, 0)).head()).isEqualTo(1);
    }

    @Test
    void aStrangerIsRefusedEverythingInTheWordsUsedForNoChannel() {
        Bytes chunk = Bytes.random(10);
        asAda.call(new PutChunk(channel, chunk));
        for (ChannelId target : List.of(channel, new ChannelId(Bytes.random(ChannelId.LENGTH)))) {
            for (Request<?> request : List.of(
                    new Read(target, 0),
                    eve.say(target, "hello"),
                    new Append(eve.say(target, "hello").signed(), List.of(), Optional.of(99L)),
                    eve.change(target, new Change.Admit(List.of(eve.id()))),
                    new GetChunk(target, chunk.sha256()),
                    new SetState(target, new RunState(1, "done", List.of(), true)),
                    new RelayRequest.TakeTurn(target, "step", Duration.ZERO))) {
                asEve.isRefused(request, FORBIDDEN, "You are not a member of this channel.");
            }
            asEve.isRefused(eve.change(target, new Change.Open(Bytes.random(16), List.of())), FORBIDDEN, "not yours");
        }

        assertThat(asEve.call(LIST).channels()).isEmpty();
    }

    @Test
    void anEntryMustComeFromItsSenderSignedAndNotAheadOfTheLog() {
        Append adas = ada.say(channel, "hello");
        asBob.isRefused(adas, FORBIDDEN, "by its sender");
        SignedHeader forged = SignedHeader.sign(adas.signed().header(), bob.signingKey());
        asAda.isRefused(new Append(forged, adas.attachments(), Optional.empty()), FORBIDDEN, "signature");
        asAda.isRefused(ada.entry(channel, "a", 2, Body.NONE, Optional.empty(), List.of()), MALFORMED, "seen");
        asAda.isRefused(new Read(channel, -1), MALFORMED, "after");
        assertThat(asAda.call(ada.entry(channel, "a", 1, Body.NONE, Optional.empty(), List.of())))
                .isEqualTo(new Appended(STORED, 2));
    }

    @Test
    void aRemovedMemberIsToldAndReadsUpToTheRemovalOnly() {
        Bytes chunk = Bytes.random(10);
        asAda.call(new PutChunk(channel, chunk));
        asBob.isRefused(bob.change(channel, new Change.Remove(List.of(ada.id()))), FORBIDDEN, "owner");
        asAda.call(ada.change(channel, new Change.Remove(List.of(bob.id()))));
        asAda.call(ada.say(channel, "afterwards"));
        assertThat(asBob.pushesSoFar()).last().isEqualTo(new Push.News(channel, 2));
        EntryPage page = asBob.call(new Read(channel, 0));
        assertThat(page.head()).isEqualTo(2);
        assertThat(page.entries()).hasSize(2);
        assertThat(asBob.call(LIST).channels()).containsExactly(new Listing.Item(channel, 2));
        assertThat(asBob.call(new GetChunk(channel, chunk.sha256()))).isEqualTo(chunk);
        asBob.isRefused(bob.say(channel, "more"), FORBIDDEN, "not a member");
    }

    @Test
    void aLinksHolderJoinsUntilItIsWithdrawn() {
        SigningKey linkKey = new SigningKey(Bytes.random(32));
        asAda.call(ada.change(
                channel, new Change.Invite(Optional.of(new LinkEndorsement(linkKey.publicKey(), List.of())))));
        Change evesJoin = new Change.Join(LinkEndorsement.pass(linkKey, channel, eve.id()));
        assertThat(asEve.call(eve.change(channel, evesJoin))).isEqualTo(new Appended(STORED, 3));
        assertThat(asEve.call(new Read(channel, 0)).entries()).hasSize(3);

        User late = User.named("late");
        Installation.Client asLate = site.connect(late);
        asLate.isRefused(late.change(channel, evesJoin), FORBIDDEN, "not valid");
        asAda.call(ada.change(channel, new Change.Invite(Optional.empty())));
        asLate.isRefused(
                late.change(channel, new Change.Join(LinkEndorsement.pass(linkKey, channel, late.id()))),
                FORBIDDEN,
                "withdrawn");
    }

    @Test
    void aGuestListIsCheckedAgainstTheCertifiedAddress() {
        SigningKey linkKey = new SigningKey(Bytes.random(32));
        User guest = User.named("guest");
        LinkEndorsement invitation = new LinkEndorsement(
                linkKey.publicKey(),
                List.of(LinkEndorsement.guest(channel, guest.person().email())));
        asAda.call(ada.change(channel, new Change.Invite(Optional.of(invitation))));
        asEve.isRefused(
                eve.change(channel, new Change.Join(LinkEndorsement.pass(linkKey, channel, eve.id()))),
                FORBIDDEN,
                "not among them");
        assertThat(site.connect(guest)
                        .call(guest.change(
                                channel, new Change.Join(LinkEndorsement.pass(linkKey, channel, guest.id())))))
                .isEqualTo(new Appended(STORED, 3));
    }

    @Test
    void inspectionShowsEntriesStateAndChunksWhileRunningAndAfter() {
        Bytes chunk = Bytes.random(10);
        RunState state = new RunState(1, "round/1", List.of(bob.id()), false);
        asAda.call(new PutChunk(channel, chunk));
        asAda.call(new SetState(channel, state));
        asAda.isRefused(new SetState(channel, new RunState(2, "ahead", List.of(), true)), MALFORMED, "asOf");
        RelayAdmin.StoredChannel expected = new RelayAdmin.StoredChannel(
                channel, Optional.of(state), asAda.call(new Read(channel, 0)).entries(), List.of(chunk));
        assertThat(RelayAdmin.inspect(StoreLocation.in(data))).containsExactly(expected);
        site.relay().close();
        assertThat(RelayAdmin.inspect(StoreLocation.in(data))).containsExactly(expected);
    }

    @Test
    void aClientWithoutACertificateAndAnUnknownOperationAreToldSo() {
        site.connect(Optional.empty()).isRefused(new Read(channel, 0), UNTRUSTED, "Register first");
        asAda.isRefused(new KeyserverRequest.IssueToken(), UNKNOWN_OPERATION, "relay does not know");
    }
}
