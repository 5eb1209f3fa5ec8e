package org.parley.keyserver.internal;

import java.util.List;
import java.util.Optional;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Link;
import org.parley.wire.internal.pki.Authority;

/** The links to an installation, as its store has them now. */
record Links(Store store, Authority authority) {
    Link forUsers() {
        return with(store.secret(Store.Secret.JOIN));
    }

    Link forRelays() {
        return link(List.of(), store.secret(Store.Secret.ENROLMENT));
    }

    Link with(Bytes secret) {
        return link(store.relayAddresses(), secret);
    }

    private Link link(List<Address> relays, Bytes secret) {
        return new Link(store.ownAddress(), relays, authority.certificate().fingerprint(), secret, Optional.empty());
    }
}
