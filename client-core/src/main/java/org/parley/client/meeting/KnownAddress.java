package org.parley.client.meeting;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.parley.client.text.spi.Texts;

/** Someone from the user's earlier meetings, to suggest when they invite people. */
public record KnownAddress(String email, Optional<String> name) {
    /**
     * The people of these meetings but the user, those who were in the most first. Only meetings that the user has organised
     * or answered count, since a stranger can invite them together with a look-alike address.
     */
    public static List<KnownAddress> in(List<Meeting> meetings, String me) {
        Map<String, List<Participant>> seats = meetings.stream()
                .filter(meeting -> meeting.organising() || meeting.myAnswer().isPresent())
                .flatMap(meeting -> meeting.participants().stream())
                .filter(person -> person.status() != Participant.Status.DROPPED
                        && !person.email().equals(me))
                .collect(groupingBy(Participant::email, TreeMap::new, toList()));
        return seats.values().stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .map(same -> new KnownAddress(
                        same.get(0).email(),
                        same.stream()
                                .map(Participant::name)
                                .filter(Optional::isPresent)
                                .map(Optional::get)
                                .findFirst()))
                .collect(toList());
    }

    /** Whether the address, or a word of the name, begins like that in any letter case. */
    public boolean beginsWith(String typed) {
        String start = Texts.tidy(typed).toLowerCase(Locale.ROOT);
        return email.startsWith(start)
                || (" " + name.orElse("")).toLowerCase(Locale.ROOT).contains(" " + start);
    }
}
