package org.parley.wire.spi.rpc;

import java.time.Instant;
import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/**
 * A registration secret for one meeting link.
 *
 * @param appUrl where the operator tells newcomers to get the app, if anywhere
 */
public record Token(Bytes secret, Instant expiry, Optional<String> appUrl) {
    public Fields toFields() {
        return new Fields()
                .put("token", secret)
                .put("expiry", expiry.toEpochMilli())
                .putIfPresent("appUrl", appUrl, url -> url);
    }

    public static Token from(Fields fields) {
        return new Token(
                fields.bytes("token"),
                Instant.ofEpochMilli(fields.number("expiry")),
                fields.optional("appUrl", Fields::text));
    }
}
