package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.account.MailStatus;
import org.parley.client.account.spi.RefusalTexts;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Link;

/** What users change about themselves, and what they are told about their account. */
class OwnAccountTest extends InWorld {
    @Test
    void aNewNameReachesOthersAndOtherDevicesAndNoRenewalUndoesIt() {
        Client ada = world.register("ada");
        Client laptop = world.restore(ada, "laptop");
        world.restore(ada, "drawer").close();
        assertThatThrownBy(() -> ada.account().rename(" "))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("1 to 64");

        ada.account().rename(" Ada Lovelace ");

        assertThat(world.open("ada").account().me().name()).isEqualTo("Ada Lovelace");
        assertThat(world.register("ben")
                        .friends()
                        .add(World.email("ada"))
                        .contact()
                        .name())
                .isEqualTo("Ada Lovelace");
        assertThat(laptop.account().check()).isEqualTo(MailStatus.NOT_OFFERED);
        assertThat(laptop.account().me().name()).isEqualTo("Ada Lovelace");

        Instant expiry = ada.account().certificateExpiry();
        world.clock.advance(
                Duration.between(world.clock.instant(), expiry).multipliedBy(3).dividedBy(4));
        world.restartServers();
        Client drawer = world.open("drawer");
        drawer.sync();
        assertThat(drawer.account().certificateExpiry()).isAfter(expiry);
        assertThat(drawer.account().me().name()).isEqualTo("Ada Lovelace");
    }

    @Test
    void aServerWithoutMailSaysThatItConfirmsNoAddress() {
        Client ada = world.register("ada");
        assertThatThrownBy(ada.account()::requestCode).hasMessageContaining("does not confirm addresses");
        assertThatThrownBy(() -> ada.account().confirm("12345678")).hasMessageContaining("does not confirm addresses");
        assertThat(ada.account().me().confirmed()).isFalse();
    }

    @Test
    void aRestoredDeviceIsLoadingUntilItsFirstVisitEvenAfterARestart() {
        Client ada = world.register("ada");
        assertThat(ada.isLoading()).isFalse();
        Client.restore(world.settings("laptop"), ada.account().backup("plum tugboat"), "plum tugboat")
                .close();

        Client laptop = world.open("laptop");
        assertThat(laptop.isLoading()).isTrue();
        laptop.sync();
        assertThat(laptop.isLoading()).isFalse();
    }

    @Test
    void aServersRefusalIsToldInTheUsersLanguage() {
        Link real = world.servers.link();
        String stale =
                new Link(real.keyserver(), real.relays(), real.authority(), Bytes.random(16), Optional.empty()).text();
        Refusal refusal = catchThrowableOfType(
                Refusal.class, () -> Client.register(world.settings("ada"), stale, "Ada", World.email("ada")));

        assertThat(RefusalTexts.of(refusal)).startsWith("This link has expired");
        Texts.speak(Locale.GERMAN);
        try {
            assertThat(RefusalTexts.of(refusal))
                    .startsWith("Dieser Link ist abgelaufen")
                    .doesNotContain("expired");
        } finally {
            Texts.speak(null);
        }
    }
}
