package org.parley.wire.spi.rpc;

import java.util.List;
import java.util.Optional;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Certificate;

/** A fresh certificate, the CA's own, and where the installation's relays and browser app are now. */
public record Registration(Certificate certificate, Certificate authority, List<Address> relays, Optional<WebUrl> web) {
    public Fields toFields() {
        return new Fields()
                .put("certificate", certificate.encoded())
                .put("authority", authority.encoded())
                .putAll("relays", relays, Address::toString)
                .putIfPresent("webUrl", web, WebUrl::toString);
    }

    public static Registration from(Fields fields) {
        return new Registration(
                Certificate.parse(fields.bytes("certificate")),
                Certificate.parse(fields.bytes("authority")),
                fields.list("relays", String.class, Address::parse),
                fields.optional("webUrl", Fields::text).map(WebUrl::parse));
    }
}
