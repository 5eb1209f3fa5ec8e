package org.parley.client.account;

import java.time.Instant;
import java.util.Optional;

/** The user's identity on one installation. */
public interface Account {
    Contact me();

    /** The keyserver's address, as {@code host:port}. */
    String server();

    /** Tells one installation from another, also after it has moved: its CA's fingerprint in hexadecimal digits. */
    String installation();

    /** When the current certificate lapses. It renews by itself, also afterwards. */
    Instant certificateExpiry();

    /** The identity encrypted under a passphrase. All else can be fetched from the relay again. */
    byte[] backup(String passphrase);

    /** Where the installation's browser app is, as this device last heard. {@link #check} asks again. */
    Optional<String> webUrl();

    /**
     * The link that {@linkplain org.parley.client.Client#restore(org.parley.client.ClientSettings, String) restores} this identity
     * on any device, or in a browser where there is a {@link #webUrl}. It has no passphrase: whoever has it is this user. This
     * needs no network.
     */
    String personalLink();

    /** Takes over the servers' addresses from a link of the same installation. */
    void follow(String link);

    /** Changes the user's name. Meetings, groups and friendships that they are in already keep the one they joined with. */
    void rename(String name);

    /** Has the server mail a code for {@link #confirm}, unless the address is confirmed. Refused where it mails none. */
    void requestCode();

    /** Confirms the user's address by the mailed code, as they have typed it. */
    void confirm(String code);

    /** Asks the keyserver about mail and its web address, and takes over a name or a confirmation from the user's other devices. */
    MailStatus check();

    /** Turns mail about meetings on or off, on all devices. Turning it on is refused where none would come. */
    void wantMail(boolean wanted);
}
