package org.parley.client.calendar.internal;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The addresses whose declined invitations are free. */
public final class Owner {
    static final String DECLINED = "DECLINED";

    private final Set<String> addresses;
    private final boolean alsoByName;

    /** With {@code alsoByName}, a calendar whose name is an address belongs to that address too. */
    public Owner(Collection<String> addresses, boolean alsoByName) {
        this.addresses = addresses.stream().map(Owner::address).collect(toSet());
        this.alsoByName = alsoByName;
    }

    /** The owner's addresses in one calendar. */
    Set<String> in(Component calendar) {
        Set<String> all = new HashSet<>(addresses);
        if (alsoByName) {
            all.add(address(calendar.value("X-WR-CALNAME")));
            all.add(address(calendar.value("NAME")));
        }
        return all;
    }

    /** Someone who is invited under two addresses has declined only if both have. */
    static boolean hasDeclined(Set<String> addresses, Component event) {
        List<Property> own = event.all("ATTENDEE").stream()
                .filter(attendee -> addresses.contains(attendee.value()))
                .collect(toList());
        return !own.isEmpty()
                && own.stream().allMatch(attendee -> attendee.kind().equals(DECLINED));
    }

    /** In lower case and without its scheme; empty if the text is no address. */
    static String address(String written) {
        String text = written.trim().toLowerCase(Locale.ROOT);
        return text.contains("@") ? text.substring(text.indexOf(':') + 1) : "";
    }
}
