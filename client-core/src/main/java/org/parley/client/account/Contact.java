package org.parley.client.account;

import org.parley.api.BadInputException;
import org.parley.client.text.internal.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.internal.pki.Person;

/** A registered person. Both fields are their own words: show them as text, never as markup. */
public record Contact(String name, String email) {
    /** Refuses, with a {@link BadInputException}, a name that nobody can register under. */
    public static void checkName(String name) {
        try {
            Person.cleanName(name);
        } catch (Refusal e) {
            throw new BadInputException(Texts.get("account.name"), e);
        }
    }

    @Override
    public String toString() {
        return name + " <" + email + ">";
    }
}
