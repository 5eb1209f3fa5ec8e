package org.parley.client.account.internal;

import java.util.Optional;
import org.parley.client.account.Contact;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;

/** Other people, as the keyserver names them and the user's pinned keys bear out. */
public record Directory(Session session, KeyPins pins) {
    /** The keys that the user has chosen to trust for each address. */
    public interface KeyPins {
        /** Whether the user has pinned other keys for that person's address. */
        boolean contradicts(Person person);

        /** Whether the user has pinned keys for that person's address, and never these. */
        boolean hasUnknownKeys(Person person);
    }

    /** The certificate of the account with this address, if there is one. Refused if its keys are not the pinned ones. */
    public Optional<Certificate> lookUp(Email email) {
        Optional<Certificate> found = session.lookUpUnpinned(email);
        Texts.require(
                !found.map(Certificate::person).filter(pins::contradicts).isPresent(), "friend.key-changed", email);
        return found;
    }

    /** Like {@link #lookUp}, but keys that are not the pinned ones count as no account. */
    public Optional<Certificate> lookUpIfPinned(Email email) {
        return session.lookUpUnpinned(email).filter(found -> !pins.contradicts(found.person()));
    }

    /** Like {@link #lookUp}, for someone who must be registered. */
    public Certificate registered(Email email) {
        return lookUp(email).orElseThrow(() -> Texts.refusal("account.unregistered", email));
    }

    /** A person as the user should see them: with a warning, if they have a friend's address but not their keys. */
    public Contact shown(Person person) {
        return pins.hasUnknownKeys(person)
                ? new Contact(
                        Texts.get("friend.unknown-keys", person.name()),
                        person.email().address(),
                        person.confirmed())
                : Contacts.of(person);
    }
}
