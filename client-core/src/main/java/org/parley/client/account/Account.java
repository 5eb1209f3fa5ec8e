package org.parley.client.account;

import java.time.Instant;

/** The user's identity on one installation. */
public interface Account {
    Contact me();

    /** The keyserver's address, as {@code host:port}. */
    String server();

    /** When the current certificate lapses. It renews by itself, also afterwards. */
    Instant certificateExpiry();

    /** The identity encrypted under a passphrase. All else can be fetched from the relay again. */
    byte[] backup(String passphrase);

    /** Takes over the servers' addresses from a link of the same installation. */
    void follow(String link);

    /** Turns mail about meetings on or off, on all devices. Turning it on is refused where none would come. */
    void wantMail(boolean wanted);
}
