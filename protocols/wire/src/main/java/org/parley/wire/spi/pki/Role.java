package org.parley.wire.spi.pki;

import java.util.Locale;

/** What a certificate's holder is. One role's certificate is never accepted for another. */
public enum Role {
    AUTHORITY,
    KEYSERVER,
    RELAY,
    USER;

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
