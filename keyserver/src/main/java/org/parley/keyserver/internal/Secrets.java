package org.parley.keyserver.internal;

import java.nio.file.Path;
import java.time.Clock;
import org.parley.server.internal.PrivateFiles;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.pki.Authority;

/**
 * What makes an installation itself. It is made on the first start, and every certificate and link depends on it.
 *
 * @param join lets users register
 * @param enrolment lets relays register
 */
record Secrets(Authority authority, Bytes join, Bytes enrolment) {
    static final int SECRET_BYTES = 16;

    private static final int VERSION = 1;

    static Secrets open(Path file, boolean firstStart, Clock clock) {
        return PrivateFiles.read(file, "authority file", VERSION, Secrets::from).orElseGet(() -> {
            if (!firstStart) {
                throw new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "The keyserver has a store, but " + file
                                + " is missing. Restore it from a backup: a new authority would shut out every user.");
            }
            Secrets made = new Secrets(
                    Authority.create(clock.instant()), Bytes.random(SECRET_BYTES), Bytes.random(SECRET_BYTES));
            PrivateFiles.write(file, made.toFields());
            return made;
        });
    }

    private static Secrets from(Fields fields) {
        return new Secrets(Authority.from(fields.fields("authority")), fields.bytes("join"), fields.bytes("enrolment"));
    }

    private Fields toFields() {
        return Fields.version(VERSION)
                .put("authority", authority.toFields())
                .put("join", join)
                .put("enrolment", enrolment);
    }
}
