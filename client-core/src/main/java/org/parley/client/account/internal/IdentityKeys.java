package org.parley.client.account.internal;

import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PersonalLink;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.TlsKey;

/** The private keys of an identity. They are made on the device and leave it only in a backup or a personal link. */
public final class IdentityKeys {
    private final TlsKey tls;
    private final Bytes seed;
    private final SigningKey signing;
    private final SealingKey sealing;

    private IdentityKeys(TlsKey tls, Bytes seed) {
        this.tls = tls;
        this.seed = seed;
        this.signing = new SigningKey(seed);
        this.sealing = new SealingKey(seed);
    }

    static IdentityKeys generate() {
        return new IdentityKeys(TlsKey.generate(), Bytes.random(32));
    }

    static IdentityKeys from(Fields fields) {
        return new IdentityKeys(TlsKey.from(fields.fields("tls")), fields.bytes("seed"));
    }

    static IdentityKeys of(PersonalLink link) {
        return new IdentityKeys(TlsKey.fromSecret(link.tlsSecret()), link.seed());
    }

    Bytes seed() {
        return seed;
    }

    Fields toFields() {
        return new Fields().put("tls", tls.toFields()).put("seed", seed);
    }

    TlsKey tls() {
        return tls;
    }

    Person as(Email email, String name) {
        return Person.of(email, name, tls.publicKey(), signing.publicKey(), sealing.publicKey());
    }

    public SigningKey signing() {
        return signing;
    }

    public SealingKey sealing() {
        return sealing;
    }

    /** A key for one purpose that all devices of this identity share. */
    public SecretKey derive(String purpose) {
        return SecretKey.derive(purpose, seed);
    }
}
