package org.parley.client.meeting.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Succession;

class MeetingFormatsTest {
    private static final Details DETAILS =
            new Details("Planning", "", "", ZoneId.of("Europe/Berlin"), Duration.ofHours(1));

    @Test
    void aMeetingInAZoneThatThisDeviceLacksStillOpensAndKeepsItsZone() {
        Details read = MeetingFormats.details(MeetingFormats.details(DETAILS).put("zone", "Europe/Atlantis"));

        assertThat(read.zone().getId()).isEqualTo("UTC");
        Fields edit = new MeetingEventCodec(
                        "Europe/Atlantis", Authority.create(Instant.EPOCH).certificate())
                .encode(new MeetingEvent.Edited(
                        read, List.of(Slot.at(Instant.parse("2091-03-01T09:00:00Z"), Duration.ofHours(1)))));
        assertThat(edit.fields("details").text("zone")).isEqualTo("Europe/Atlantis");
    }

    @Test
    void onlyTheAuthorityCanSayThatAnAccountHasEnded() {
        Authority authority = Authority.create(Instant.EPOCH);
        MeetingEventCodec codec = new MeetingEventCodec("UTC", authority.certificate());
        UserId ended = new UserId(Bytes.random(UserId.LENGTH));
        Succession said = authority.succession(ended, Optional.empty());

        assertThat(codec.decode(codec.encode(new MeetingEvent.AccountEnded(said))))
                .isEqualTo(new MeetingEvent.AccountEnded(said));
        for (Succession forged : List.of(
                new Succession(ended, Optional.of(new UserId(Bytes.random(UserId.LENGTH))), said.signature()),
                Authority.create(Instant.EPOCH).succession(ended, Optional.empty()))) {
            assertThatThrownBy(() -> codec.decode(codec.encode(new MeetingEvent.AccountEnded(forged))))
                    .hasMessageContaining("has not said");
        }
    }
}
