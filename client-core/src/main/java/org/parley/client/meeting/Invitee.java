package org.parley.client.meeting;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.Stream;
import org.parley.client.account.internal.Session;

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
        email = Session.email(email).address();
    }

    /** The people in a list of addresses as it is typed, or copied from a mail program as "Name &lt;address&gt;". */
    public static List<Invitee> parseAll(String typed) {
        return Stream.of(typed.split("[,;\\n]", -1))
                .map(part -> part.replaceAll(".*<(.*)>.*", "$1"))
                .flatMap(part -> Stream.of(part.split("\\s+", -1)))
                .filter(word -> !word.isEmpty())
                .map(word -> new Invitee(word, Need.BY_RULE))
                .collect(toList());
    }
}
