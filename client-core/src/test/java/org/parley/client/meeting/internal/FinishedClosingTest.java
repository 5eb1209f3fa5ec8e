package org.parley.client.meeting.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.meeting.internal.state.RevealedClosing;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

class FinishedClosingTest {
    private static final Person AUTHOR = account(1);
    private static final Person OTHER = account(2);

    private final FinishedClosing closing = FinishedClosing.from(new FinishedClosing(
                    Bytes.EMPTY,
                    new RevealedClosing(Bytes.EMPTY, Map.of(AUTHOR.email(), "answer"), Set.of()),
                    Map.of(AUTHOR.email(), AUTHOR.id()),
                    Set.of("act/used"))
            .toFields());

    private static Person account(int number) {
        Bytes id = Bytes.utf8("account " + number).sha256();
        return new Person(new UserId(id.slice(0, UserId.LENGTH)), new Email("ada@example.org"), "Ada", id, id, false);
    }

    private boolean accepts(Person sender, String key, Map<UserId, UserId> predecessors) {
        return closing.accepts(
                new EventOrigin(9, key, Instant.EPOCH, sender, true, List.of(), List.of()),
                new MeetingMembers(AUTHOR, Map.of(), Set.of(), Set.of(), predecessors, Set.of()));
    }

    @Test
    void aConsentCountsOnceAndOnlyFromTheAuthorOrTheirCertifiedSuccessor() {
        assertThat(accepts(AUTHOR, "act/new", Map.of())).isTrue();
        assertThat(accepts(AUTHOR, "act/used", Map.of())).isFalse();
        assertThat(accepts(OTHER, "act/new", Map.of())).isFalse();
        assertThat(accepts(OTHER, "act/new", Map.of(OTHER.id(), AUTHOR.id()))).isTrue();
    }
}
