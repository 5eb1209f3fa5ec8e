package org.parley.server.spi;

import java.util.Locale;

/** What an operator can set a bound on. The defaults lie well above real use. Rates allow their whole amount at once. */
public enum Limit {
    CONNECTIONS(20_000, "connections to one server"),
    CONNECTIONS_PER_ADDRESS(2_000, "connections from one network address"),
    CONNECTIONS_PER_ACCOUNT(32, "connections of one account"),
    HANDSHAKE_SECONDS(10, "seconds for a handshake"),
    CALLS_PER_MINUTE(30_000, "calls a minute by one account"),
    STORAGE_MIB(4_096, "MiB stored by one account"),
    REGISTRATIONS_PER_HOUR(1_000, "attempts an hour to register from one network address"),
    CODES_PER_HOUR(5, "codes an hour mailed to one address"),
    MAILS_PER_HOUR(1_000, "codes mailed an hour in all"),
    NOTICES_PER_DAY(20, "mails a day about meetings to one account"),
    NOTICES_PLANNED_PER_DAY(5_000, "mails a day about meetings planned by one account"),
    LOOK_UPS_PER_HOUR(10_000, "look-ups an hour by one account"),
    KEYS_PER_HOUR(200, "keys an hour dealt for one account");

    private final long byDefault;
    private final String counted;

    Limit(long byDefault, String counted) {
        this.byDefault = byDefault;
        this.counted = counted;
    }

    public long byDefault() {
        return byDefault;
    }

    /** What is counted, to follow a number. */
    public String counted() {
        return counted;
    }

    /** Its name in settings and metrics. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
