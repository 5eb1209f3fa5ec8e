package org.parley.client.meeting;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.parley.client.account.spi.TypedValues;

/** Someone asked to a meeting. They need not be registered yet. */
public record Invitee(String email, Need need) {
    /** Whether this person's "can't come" rules a slot out. */
    public enum Need {
        /** It does, except under {@link Rule#ATTENDANCE}. */
        BY_RULE,
        REQUIRED,
        OPTIONAL
    }

    public Invitee {
        email = TypedValues.email(email).address();
    }

    /**
     * The people in a list of addresses as it is typed, or copied from a mail program: {@code "Last, First"
     * <a@example.org>}, with commas, semicolons, spaces or line breaks between them.
     */
    public static List<Invitee> parseAll(String typed) {
        return AddressList.parse(typed).stream()
                .map(address -> new Invitee(address, Need.BY_RULE))
                .collect(toList());
    }
}
