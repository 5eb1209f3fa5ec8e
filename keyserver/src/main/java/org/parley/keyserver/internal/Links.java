package org.parley.keyserver.internal;

import java.util.List;
import java.util.Optional;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Authority;

/** The links to an installation, as its store has them now. */
public record Links(KeyserverStore store, Authority authority) {
    public Link forUsers() {
        return with(store.secret(KeyserverStore.Secret.JOIN));
    }

    public Link forRelays() {
        return link(List.of(), store.secret(KeyserverStore.Secret.ENROLMENT));
    }

    public Link with(Bytes secret) {
        return link(store.relayAddresses(), secret);
    }

    private Link link(List<Address> relays, Bytes secret) {
        return new Link(store.ownAddress(), relays, authority.certificate().fingerprint(), secret, Optional.empty());
    }
}
