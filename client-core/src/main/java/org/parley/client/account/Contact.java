package org.parley.client.account;

import org.parley.api.BadInputException;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.pki.Person;

/**
 * A registered person. Name and address are their own words: show them as text, never as markup.
 *
 * @param confirmed whether they have shown the server, by a mailed code, that the address is theirs
 */
public record Contact(String name, String email, boolean confirmed) {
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
