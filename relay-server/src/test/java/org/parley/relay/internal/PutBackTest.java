package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.UNTRUSTED;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.RelayRequest.Append;
import org.parley.wire.spi.rpc.RelayRequest.GetGeneration;
import org.parley.wire.spi.rpc.RelayRequest.Lacking;
import org.parley.wire.spi.rpc.RelayRequest.PutBack;
import org.parley.wire.spi.rpc.RelayRequest.Read;

/** The store was restored when the channel had only its opening. */
class PutBackTest extends RelayFixture {
    private long before;
    private long generation;

    @BeforeEach
    void restore() {
        before = asAda.call(new GetGeneration());
        site.relay().close();
        site.clock.advance(Duration.ofHours(1));
        RelayAdmin.markRestored(StoreLocation.in(data), site.clock);
        site.restart(Optional.empty());
        asBob = site.connect(bob);
        asEve = site.connect(eve);
        generation = asBob.call(new GetGeneration());
    }

    private PutBack at(long sequence, Append append, User certified) {
        return new PutBack(
                StoreContract.at(sequence, append),
                site.credentialsOf(certified).certificate(),
                generation);
    }

    @Test
    void anyoneWhoHoldsAnEntryCanPutItBackWhereItWas() {
        PutBack lost = at(2, ada.say(channel, "lost"), ada);

        assertThat(asBob.call(lost)).isEqualTo(new Appended(Appended.Outcome.STORED, 2));
        assertThat(asBob.call(lost)).isEqualTo(new Appended(Appended.Outcome.DUPLICATE, 2));
        assertThat(asBob.call(new Read(channel, 1)).entries())
                .map(Entry::signed)
                .containsExactly(lost.entry().signed());
        for (PutBack elsewhere : List.of(
                at(2, ada.say(channel, "other"), ada),
                at(4, ada.say(channel, "gap"), ada),
                at(3, ada.say(channel, "lost"), ada))) {
            assertThat(asBob.call(elsewhere)).isEqualTo(new Appended(Appended.Outcome.CONFLICT, 2));
        }
    }

    @Test
    void puttingBackIsNoWayAroundTheRules() {
        Append forged = new User(ada.person(), ada.tlsKeys(), bob.signingKey()).say(channel, "forged");
        Certificate foreign = Authority.create(site.clock.instant())
                .issue(Subject.user(ada.person()), ada.tlsKeys().publicKey(), site.clock.instant());

        asBob.isRefused(at(2, forged, ada), FORBIDDEN, "signature");
        asBob.isRefused(at(2, forged, bob), FORBIDDEN, "signature");
        asBob.isRefused(
                new PutBack(StoreContract.at(2, ada.say(channel, "a")), foreign, generation),
                UNTRUSTED,
                "another certificate authority");
        asBob.isRefused(at(2, bob.change(channel, new Change.Admit(List.of(eve.id()))), bob), FORBIDDEN, "owner");
        for (long sequence = 0; sequence <= 3; sequence++) {
            asEve.isRefused(at(sequence, eve.say(channel, "in"), eve), FORBIDDEN, "not a member");
        }
        asEve.isRefused(new Lacking(channel, List.of()), FORBIDDEN, "not a member");
    }

    @Test
    void aRevokedAccountCannotWriteThroughAnother() {
        PutBack earlier = at(2, ada.say(channel, "earlier"), ada);
        asBob.call(earlier);
        site.revoked.add(ada.id());
        site.restart(Optional.empty());
        asEve = site.connect(eve);

        asEve.isRefused(at(3, ada.change(channel, new Change.Admit(List.of(eve.id()))), ada), FORBIDDEN, "has ended");
        assertThat(site.connect(bob).call(earlier).outcome()).isEqualTo(Appended.Outcome.DUPLICATE);
    }

    @Test
    void anEntryCannotBeDatedBeforeTheOneThatItFollows() {
        Append said = bob.say(channel, "old");
        asBob.call(new PutBack(
                new Entry(2, Instant.EPOCH, said.signed(), said.attachments()),
                site.credentialsOf(bob).certificate(),
                generation));

        List<Entry> log = asBob.call(new Read(channel, 0)).entries();
        assertThat(log.get(1).time()).isEqualTo(log.get(0).time());
    }

    @Test
    void anAppendMadeInAnEarlierGenerationIsAConflict() {
        Append said = bob.say(channel, "a");
        Function<Long, Appended> in = known ->
                asBob.call(new Append(said.signed(), said.attachments(), Optional.empty(), Optional.of(known)));

        assertThat(in.apply(before).outcome()).isEqualTo(Appended.Outcome.CONFLICT);
        assertThat(in.apply(generation)).isEqualTo(new Appended(Appended.Outcome.STORED, 2));
    }
}
