package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.server.spi.Caller;
import org.parley.server.spi.Origin;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;

class TurnsTest extends RelayFixture {
    private static final Duration LONG = RelayRequest.TakeTurn.MAX_PATIENCE;

    private boolean tryTurn(Installation.Client client, String step) {
        return client.call(new RelayRequest.TakeTurn(channel, step, Duration.ZERO));
    }

    private CompletableFuture<Boolean> queue(Installation.Client client) {
        return CompletableFuture.supplyAsync(
                () -> client.call(new RelayRequest.TakeTurn(channel, "mix", LONG)), task -> new Thread(task).start());
    }

    @Test
    void oneConnectionHasAStepsTurnUntilItGivesItBack() {
        assertThat(tryTurn(asAda, "mix")).isTrue();
        assertThat(tryTurn(site.connect(ada), "mix")).isFalse();
        assertThat(tryTurn(asBob, "other")).isTrue();
        asBob.call(new RelayRequest.EndTurn(channel, "mix"));
        assertThat(tryTurn(asBob, "mix")).isFalse();
        CompletableFuture<Boolean> bobs = queue(asBob);
        asAda.call(new RelayRequest.EndTurn(channel, "mix"));
        assertThat(bobs.join()).isTrue();
        assertThat(tryTurn(asAda, "mix")).isFalse();
    }

    @Test
    void aTurnEndsWithItsConnection() {
        assertThat(tryTurn(asAda, "mix")).isTrue();
        asAda.connection().close();
        assertThat(asBob.call(new RelayRequest.TakeTurn(channel, "mix", Duration.ofSeconds(10))))
                .isTrue();
    }

    @Test
    void aTurnLapsesUnlessItIsRenewed() {
        assertThat(tryTurn(asAda, "renewed")).isTrue();
        assertThat(tryTurn(asAda, "mix")).isTrue();
        site.clock.advance(Duration.ofSeconds(8));
        assertThat(tryTurn(asAda, "renewed")).isTrue();
        site.clock.advance(Duration.ofSeconds(8));
        assertThat(queue(asBob).join()).isTrue();
        assertThat(tryTurn(asBob, "renewed")).isFalse();
    }

    /** On the class itself, since calls on different connections arrive in no fixed order. */
    @Test
    void turnsGoInTheOrderOfAskingAndPassOverThoseWhoGaveUp() {
        record Asker(Person person, Certificate certificate, Origin origin, boolean isConnected) implements Caller {
            @Override
            public void push(Push push) {}
        }
        List<Asker> askers = Stream.of("a", "b", "c", "d")
                .map(name -> new Asker(User.named(name).person(), null, null, true))
                .toList();
        try (TurnQueue turns = new TurnQueue(site.clock)) {
            assertThat(turns.take(askers.get(0), channel, "mix", LONG)).isCompletedWithValue(true);
            assertThat(turns.take(askers.get(1), channel, "mix", Duration.ZERO).join())
                    .isFalse();
            CompletableFuture<Boolean> second = turns.take(askers.get(2), channel, "mix", LONG);
            CompletableFuture<Boolean> third = turns.take(askers.get(3), channel, "mix", LONG);
            turns.end(askers.get(0), channel, "mix");
            assertThat(second).isCompletedWithValue(true);
            assertThat(third).isNotDone();
            turns.endAll(askers.get(2));
            assertThat(third).isCompletedWithValue(true);
        }
    }
}
