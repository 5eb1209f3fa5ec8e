package org.parley.cli.internal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import org.parley.client.account.Contact;

/** Small pieces of wording that several commands share. */
final class Words {
    /** How a command's help ends. The rest of the line follows. */
    static final String EXAMPLE = "%nExample:%n  parley ";

    private Words() {}

    static String shortId(String id) {
        return id.substring(0, 8);
    }

    /** A constant as the command line spells it: {@code NEEDS_CONSENT} is {@code needs-consent}. */
    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static List<String> emails(List<Contact> people) {
        return people.stream().map(Contact::email).toList();
    }

    static String names(List<Contact> people) {
        return people.stream().map(Contact::toString).collect(joining(", "));
    }
}
