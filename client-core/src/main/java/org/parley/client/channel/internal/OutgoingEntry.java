package org.parley.client.channel.internal;

import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Person;

/**
 * An entry to be appended, in the clear.
 *
 * @param note for the sender alone
 * @param recipient the one member who may read the payload, if not all
 */
public record OutgoingEntry(String key, Bytes payload, Bytes note, Optional<Person> recipient) {
    /** What the keys of users' actions start with. */
    public static final String ACTION = "act/";

    public OutgoingEntry(String key, Bytes payload, Bytes note) {
        this(key, payload, note, Optional.empty());
    }

    /** A user's action. Its key is random, so the relay cannot tell one kind from another by name. */
    public static OutgoingEntry action(Fields payload) {
        return new OutgoingEntry(randomKey(), payload.encode(), Bytes.EMPTY);
    }

    public static String randomKey() {
        return ACTION + Bytes.random(12).hex();
    }
}
