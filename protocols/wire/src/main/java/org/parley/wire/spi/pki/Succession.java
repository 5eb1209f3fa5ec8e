package org.parley.wire.spi.pki;

import java.util.Optional;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/**
 * The certificate authority's word that an account has ended.
 *
 * @param successor the account that its address is registered to now, if any
 */
public record Succession(UserId ended, Optional<UserId> successor, Bytes signature) {
    static Succession sign(UserId ended, Optional<UserId> successor, TlsKey authority) {
        return new Succession(ended, successor, authority.sign(digest(ended, successor)));
    }

    /** Refuses this unless the authority has signed it. */
    public Succession signedBy(Certificate authority) {
        if (!authority.key().verifies(digest(ended, successor), signature)) {
            throw Refusal.malformed("the certificate authority has not said that this account has ended");
        }
        return this;
    }

    public Fields toFields() {
        return new Fields()
                .put("ended", ended.bytes())
                .putIfPresent("successor", successor, UserId::bytes)
                .put("signature", signature);
    }

    public static Succession from(Fields fields) {
        return new Succession(
                new UserId(fields.bytes("ended")),
                fields.optional("successor", Fields::bytes).map(UserId::new),
                fields.bytes("signature"));
    }

    private static Bytes digest(UserId ended, Optional<UserId> successor) {
        return Bytes.hash(
                "succession", ended.bytes(), successor.map(UserId::bytes).orElse(Bytes.EMPTY));
    }
}
