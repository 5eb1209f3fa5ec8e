package org.parley.wire.spi.pki;

import java.security.PrivateKey;

/** What one side of a TLS connection proves itself with. */
public record Credentials(PrivateKey key, Certificate certificate, Certificate authority) {
    @Override
    public String toString() {
        return "Credentials[" + certificate.role() + "]";
    }
}
