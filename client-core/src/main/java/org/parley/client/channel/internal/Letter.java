package org.parley.client.channel.internal;

import java.util.Optional;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.pki.Person;

/**
 * An entry to be appended, in the clear.
 *
 * @param note for the sender alone
 * @param recipient the one member who may read the payload, if not all
 */
public record Letter(String key, Bytes payload, Bytes note, Optional<Person> recipient) {
    /** What the keys of users' actions start with. */
    public static final String ACTION = "act/";

    public Letter(String key, Bytes payload, Bytes note) {
        this(key, payload, note, Optional.empty());
    }

    /** A user's action. Its key is random, so the relay cannot tell one kind from another by name. */
    public static Letter action(Fields payload) {
        return new Letter(randomKey(), payload.encode(), Bytes.EMPTY);
    }

    public static String randomKey() {
        return ACTION + Bytes.random(12).hex();
    }
}
