package org.parley.client.meeting.internal;

import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.pki.Person;

/** The codes by which people tell apart the accounts that contend for a seat. */
final class Claims {
    /** Enough that nobody can make keys with another's code. */
    private static final int CODE_BYTES = 8;

    private Claims() {}

    static String codeOf(Person person) {
        return person.id().bytes().slice(0, CODE_BYTES).hex().replaceAll("(.{4})(?!$)", "$1-");
    }

    static Person named(MeetingState state, String typed) {
        String code = typed.replaceAll("[\\s-]", "");
        return state.members().contenders().stream()
                .filter(person -> codeOf(person).replace("-", "").equalsIgnoreCase(code))
                .findFirst()
                .orElseThrow(() -> Texts.refusal("choose.unknown"));
    }
}
