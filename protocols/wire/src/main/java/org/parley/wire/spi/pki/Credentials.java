package org.parley.wire.spi.pki;

/** What one side of a TLS connection proves itself with. */
public record Credentials(TlsKey key, Certificate certificate, Certificate authority) {
    @Override
    public String toString() {
        return "Credentials[" + certificate.role() + "]";
    }
}
