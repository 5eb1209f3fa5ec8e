package org.parley.client.account.internal;

import org.parley.client.account.Contact;
import org.parley.wire.spi.pki.Person;

/** Certified people as the API shows them. */
public final class Contacts {
    private Contacts() {}

    public static Contact of(Person person) {
        return new Contact(person.name(), person.email().address(), person.confirmed());
    }
}
