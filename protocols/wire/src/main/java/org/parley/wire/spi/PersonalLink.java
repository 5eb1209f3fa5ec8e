package org.parley.wire.spi;

import java.util.Optional;

/**
 * All that makes a device this user. The certificate is left out, so that it fits a QR code: the keyserver issues one again.
 *
 * @param authority the SHA-256 fingerprint of the CA's certificate
 * @param name counts only where the keyserver has lost the account
 * @param tlsSecret the private half of the TLS key
 * @param seed that of all the user's other keys
 */
public record PersonalLink(Address keyserver, Bytes authority, Email email, String name, Bytes tlsSecret, Bytes seed) {
    private static final int SECRET_BYTES = 32;

    public PersonalLink {
        authority = authority.ofLength(Bytes.DIGEST_LENGTH, "a fingerprint");
        tlsSecret = tlsSecret.ofLength(SECRET_BYTES, "a TLS key");
        seed = seed.ofLength(SECRET_BYTES, "a seed");
    }

    /** Finds the link in pasted text, in either {@linkplain LinkForm form}. */
    public static PersonalLink parse(String pasted) {
        Fields fields = LinkForm.PERSONAL.read(pasted);
        return new PersonalLink(
                Address.parse(fields.text("k")),
                fields.bytes("a"),
                new Email(fields.text("e")),
                fields.text("n"),
                fields.bytes("p"),
                fields.bytes("d"));
    }

    /** The link itself, for the browser app if there is one. It holds secrets, unlike {@link #toString}. */
    public String text(Optional<WebUrl> web) {
        return LinkForm.PERSONAL.write(
                Fields.version(Link.VERSION)
                        .put("k", keyserver.toString())
                        .put("a", authority)
                        .put("e", email.address())
                        .put("n", name)
                        .put("p", tlsSecret)
                        .put("d", seed),
                web);
    }
}
