package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;

class PresenceTest extends RelayFixture {
    private static List<UserId> watch(Installation.Client client, User... users) {
        return client.call(new RelayRequest.Watch(Stream.of(users).map(User::id).toList()));
    }

    private static List<Push> presence(Installation.Client client) {
        return client.pushesSoFar().stream()
                .filter(Push.Presence.class::isInstance)
                .toList();
    }

    @Test
    void twoUsersSeeEachOtherOnlyWhileEachNamesTheOther() {
        assertThat(watch(asEve, ada, bob)).isEmpty();
        assertThat(watch(asAda, bob)).isEmpty();
        assertThat(watch(asBob, ada)).containsExactly(ada.id());
        assertThat(watch(asBob)).isEmpty();
        assertThat(presence(asAda))
                .containsExactly(new Push.Presence(bob.id(), true), new Push.Presence(bob.id(), false));
        assertThat(presence(asBob)).isEmpty();
        assertThat(presence(asEve)).isEmpty();
    }

    @Test
    void aUserIsOnlineUntilTheirLastDeviceGoes() {
        Installation.Client phone = site.connect(bob);
        watch(asAda, bob);
        watch(asBob, ada);
        watch(phone, ada);
        watch(asBob);
        assertThat(presence(asAda)).containsExactly(new Push.Presence(bob.id(), true));
        phone.connection().close();
        await().until(() -> asAda.pushes().contains(new Push.Presence(bob.id(), false)));
        assertThat(watch(asAda, bob)).isEmpty();
    }
}
