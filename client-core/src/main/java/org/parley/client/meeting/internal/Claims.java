package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.Stream;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.pki.Person;

/** The accounts that contend for a seat, and the codes by which people tell them apart. */
final class Claims {
    /** Enough that nobody can make keys with another's code. */
    private static final int CODE_BYTES = 8;

    private Claims() {}

    /** For each contested seat its holder, then its claimants. */
    static List<Person> in(MeetingState state) {
        MeetingMembers members = state.members();
        return members.claimants().stream()
                .map(members::person)
                .flatMap(claimant -> Stream.concat(
                        state.seatOf(claimant.email())
                                .flatMap(Seat::holder)
                                .map(Stream::of)
                                .orElse(Stream.empty()),
                        Stream.of(claimant)))
                .filter(person -> members.isPresent(person.id()))
                .distinct()
                .collect(toList());
    }

    static String codeOf(Person person) {
        return person.id().bytes().slice(0, CODE_BYTES).hex().replaceAll("(.{4})(?!$)", "$1-");
    }

    static Person named(MeetingState state, String typed) {
        String code = typed.replaceAll("[\\s-]", "");
        return in(state).stream()
                .filter(person -> codeOf(person).replace("-", "").equalsIgnoreCase(code))
                .findFirst()
                .orElseThrow(() -> Texts.refusal("choose.unknown"));
    }
}
