package org.parley.cli.internal.terminal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import org.parley.client.account.Contact;

/** Small pieces of wording that several commands share. */
public final class Wording {
    /** How a command's help ends. The rest of the line follows. */
    public static final String EXAMPLE = "%nExample:%n  parley ";

    private Wording() {}

    public static String shortId(String id) {
        return id.substring(0, 8);
    }

    /** A constant as the command line spells it: {@code NEEDS_CONSENT} is {@code needs-consent}. */
    public static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> emails(List<Contact> people) {
        return people.stream().map(Contact::email).toList();
    }

    public static String names(List<Contact> people) {
        return people.stream().map(Contact::toString).collect(joining(", "));
    }
}
