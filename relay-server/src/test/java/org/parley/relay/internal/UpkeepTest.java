package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.EXPIRED;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.REVOKED;
import static org.parley.wire.Refusal.Code.TOO_LARGE;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.server.spi.Limit;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.rpc.Listing;
import org.parley.wire.spi.rpc.RelayRequest.ListChannels;
import org.parley.wire.spi.rpc.RelayRequest.PutChunk;
import org.parley.wire.spi.rpc.RelayRequest.Read;
import org.parley.wire.spi.rpc.RelayRequest.SetState;
import org.parley.wire.spi.rpc.Request;

/** Revocation, storage and expiry. */
class UpkeepTest extends RelayFixture {
    private void restart() {
        site.restart(Optional.empty());
        asAda = site.connect(ada);
    }

    private List<ChannelId> withContent() {
        return RelayAdmin.inspect(StoreLocation.in(data)).stream()
                .filter(stored ->
                        !stored.entries().isEmpty() || !stored.chunks().isEmpty())
                .map(RelayAdmin.StoredChannel::id)
                .toList();
    }

    private ChannelId withState(boolean ended) {
        ChannelId id = asAda.open(ada.open());
        asAda.call(new SetState(id, new RunState(1, "step", List.of(), ended)));
        return id;
    }

    @Test
    void aRevokedUserIsCutOffAndStaysOutWhileTheKeyserverIsAway() {
        site.revoked.add(bob.id());

        await().atMost(Duration.ofMinutes(1)).until(() -> !asBob.connection().isOpen());
        asAda.call(ada.say(channel, "still-here"));
        site.keyserver.close();
        restart();
        Installation.assertRefused(() -> site.connect(bob), REVOKED, "revoked");
    }

    @Test
    void aFullAccountCanOnlyLeaveAndOthersAreNotAffected() {
        site.site = site.site.with(Limit.STORAGE_MIB, 1);
        restart();
        asAda.call(new PutChunk(channel, Bytes.random(Limits.CHUNK_BYTES)));
        asAda.call(new PutChunk(channel, Bytes.random(Limits.CHUNK_BYTES - 700)));
        restart();

        asAda.isRefused(new PutChunk(channel, Bytes.random(1000)), TOO_LARGE, "1 MiB stored by one account");
        asAda.isRefused(ada.say(channel, "more", Bytes.random(1000)), TOO_LARGE, "Yours is full");
        assertThat(site.connect(bob).call(bob.say(channel, "more")).sequence()).isEqualTo(2);
        assertThat(asAda.call(ada.change(channel, new Change.Leave())).sequence())
                .isEqualTo(3);
    }

    @Test
    void aStateNeitherEndsAQuietChatNorHoldsStrangers() {
        site.clock.advance(Duration.ofDays(31));
        asAda.call(new SetState(channel, new RunState(1, "step", List.of(bob.id(), eve.id(), bob.id()), true)));

        assertThat(RelayAdmin.inspect(StoreLocation.in(data)).get(0).state())
                .hasValue(new RunState(1, "step", List.of(bob.id()), false));
    }

    @Test
    void changesAndChunksBeyondOnePageAllCount() {
        for (int i = 0; i < 2 * ChannelStore.PAGE; i++) {
            asAda.call(ada.change(channel, new Change.Invite(Optional.empty())));
            asAda.call(new PutChunk(channel, Bytes.random(9)));
        }
        asAda.call(ada.change(channel, new Change.Remove(List.of(bob.id()))));
        restart();

        site.connect(bob).isRefused(bob.say(channel, "late"), FORBIDDEN, "not a member");
        assertThat(RelayAdmin.inspect(StoreLocation.in(data)).get(0).chunks()).hasSize(2 * ChannelStore.PAGE);
    }

    @Test
    void aCallOfTooManyValuesIsRefusedUnread() {
        Installation.assertRefused(
                () -> asAda.call(new Request<Boolean>() {
                    @Override
                    public String operation() {
                        return "ping";
                    }

                    @Override
                    public Fields arguments() {
                        return new Fields()
                                .putAll("padding", Collections.nCopies(Limits.CALL_VALUES, 0), zero -> new Fields());
                    }

                    @Override
                    public Reply<Boolean> reply() {
                        return Reply.DONE;
                    }
                }),
                MALFORMED,
                "5000 values");
    }

    @Test
    void whatHasEndedOrIsDesertedExpiresAYearAfterItsLastEntryAndChatsStay() {
        ChannelId ended = withState(true);
        ChannelId talkedOf = withState(true);
        ChannelId unfinished = withState(false);
        ChannelId deserted = asAda.open(ada.open());
        asAda.call(ada.change(deserted, new Change.Leave()));
        asAda.call(new PutChunk(ended, Bytes.random(9)));
        asAda.call(new PutChunk(ada.open().signed().header().channel(), Bytes.random(9)));
        site.clock.advance(Duration.ofDays(2));
        asAda.call(ada.say(talkedOf, "chat/later"));

        site.clock.advance(Duration.ofDays(364));
        restart();

        await().untilAsserted(() -> assertThat(withContent()).containsExactlyInAnyOrder(channel, talkedOf, unfinished));
        asAda.isRefused(new Read(ended, 0), EXPIRED, "deleted");
        asAda.isRefused(ada.say(ended, "late"), EXPIRED, "deleted");
        assertThat(asAda.call(new ListChannels(Optional.empty())).channels())
                .map(Listing.Item::channel)
                .containsExactlyInAnyOrder(channel, talkedOf, unfinished);
    }
}
