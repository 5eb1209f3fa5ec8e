package org.parley.wire.spi.log;

import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SigningKey;

/** A header with the exact bytes that were signed, which are what is stored, hashed and passed on. */
public record SignedHeader(EntryHeader header, Bytes encoded, Bytes signature) {
    /** The hash chain over no entries. */
    public static final Bytes NO_HISTORY = Bytes.EMPTY;

    private static final String PURPOSE = "entry";

    public static SignedHeader sign(EntryHeader header, SigningKey key) {
        Bytes encoded = header.encode();
        return new SignedHeader(header, encoded, key.sign(PURPOSE, encoded));
    }

    public static SignedHeader parse(Bytes encoded, Bytes signature) {
        return new SignedHeader(EntryHeader.decode(encoded), encoded, signature);
    }

    public boolean isSignedBy(Person person) {
        return person.id().equals(header.sender())
                && SigningKey.verifies(person.signingKey(), PURPOSE, encoded, signature);
    }

    /** The hash chain after this header. */
    public Bytes extend(Bytes history) {
        return Bytes.hash("history", history, encoded);
    }
}
