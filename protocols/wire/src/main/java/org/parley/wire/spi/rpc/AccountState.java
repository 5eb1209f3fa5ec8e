package org.parley.wire.spi.rpc;

import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Certificate;

/**
 * What the keyserver holds about an account.
 *
 * @param certificate the latest that it has issued, to whichever device
 * @param confirms whether it confirms addresses by a mailed code
 * @param sends whether it sends mail about meetings
 * @param wanted whether the account wants that mail
 */
public record AccountState(Certificate certificate, boolean confirms, boolean sends, boolean wanted) {
    static AccountState from(Fields fields) {
        return new AccountState(
                Certificate.parse(fields.bytes("certificate")),
                fields.flag("confirms"),
                fields.flag("sends"),
                fields.flag("wanted"));
    }

    Fields toFields() {
        return new Fields()
                .put("certificate", certificate.encoded())
                .put("confirms", confirms)
                .put("sends", sends)
                .put("wanted", wanted);
    }
}
