package org.parley.app.spi;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import org.parley.client.meeting.KnownAddress;

/** Suggests people from the user's earlier meetings while they type a list of addresses. */
public record AddressSuggestions(List<KnownAddress> known) {
    private static final int SHOWN = 6;

    public static AddressSuggestions in(AppModel model) {
        return new AddressSuggestions(
                KnownAddress.in(model.meetings(), model.me().email()));
    }

    public static String label(KnownAddress person) {
        return person.name().map(name -> name + " · ").orElse("") + person.email();
    }

    /** The first few that begin like what follows the last separator, but none of those {@code listed} already. */
    public List<KnownAddress> matching(String typed, Collection<String> listed) {
        String unfinished = typed.substring(finishedPartOf(typed).length());
        return known.stream()
                .filter(person -> !listed.contains(person.email()) && person.beginsWith(unfinished))
                .limit(SHOWN)
                .collect(toList());
    }

    /** What stays in the field when a suggestion is taken. */
    public static String finishedPartOf(String typed) {
        return typed.substring(0, Math.max(typed.lastIndexOf(','), typed.lastIndexOf(';')) + 1);
    }
}
