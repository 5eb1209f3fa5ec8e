package org.parley.wire.spi.pki;

import java.text.Normalizer;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;

/**
 * What a user's certificate says.
 *
 * @param signingKey the Ed25519 key that signs their entries
 * @param sealingKey the X25519 key that channel keys and key shares are sealed to
 * @param confirmed whether they have shown, by a mailed code, that the address is theirs
 */
public record Person(UserId id, Email email, String name, Bytes signingKey, Bytes sealingKey, boolean confirmed) {
    private static final int MAX_NAME = 64;
    private static final Pattern NOT_TEXT = Pattern.compile("[\\p{Cc}\\p{Cs}]");

    public Person {
        name = cleanName(name);
        signingKey = signingKey.ofLength(SigningKey.KEY_BYTES, "a signing key");
        sealingKey = sealingKey.ofLength(SealingKey.KEY_BYTES, "a sealing key");
    }

    /** The TLS key is part of the id because it is the one whose possession the keyserver checks. */
    public static Person of(Email email, String name, TlsPublicKey tlsKey, Bytes signingKey, Bytes sealingKey) {
        Bytes hash = Bytes.hash("user-id", Bytes.utf8(email.address()), tlsKey.encoded(), signingKey, sealingKey);
        return new Person(new UserId(hash.slice(0, UserId.LENGTH)), email, name, signingKey, sealingKey, false);
    }

    public Person withConfirmed(boolean now) {
        return new Person(id, email, name, signingKey, sealingKey, now);
    }

    public Person withName(String now) {
        return new Person(id, email, now, signingKey, sealingKey, confirmed);
    }

    /** The name as a certificate spells it, or a {@link Refusal}. */
    public static String cleanName(String given) {
        String name = Normalizer.normalize(given.trim(), Normalizer.Form.NFC);
        if (name.isEmpty() || name.length() > MAX_NAME || NOT_TEXT.matcher(name).find()) {
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "A name must have 1 to " + MAX_NAME + " characters and no control characters.");
        }
        return name;
    }
}
