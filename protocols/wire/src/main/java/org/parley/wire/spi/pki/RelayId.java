package org.parley.wire.spi.pki;

import java.util.List;
import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;

/** Names a relay by its TLS key, which outlasts its certificates. */
public record RelayId(Bytes bytes) {
    /** Starts a relay's entry on the revocation list. An account whose id happens to start so revokes no relay. */
    private static final Bytes LIST_PREFIX = Bytes.utf8("rly:");

    public static final int LENGTH = UserId.LENGTH - LIST_PREFIX.length();

    public RelayId {
        bytes = bytes.ofLength(LENGTH, "a relay id");
    }

    public static RelayId of(TlsPublicKey key) {
        return ofKeyHash(key.encoded().sha256());
    }

    public static RelayId of(Certificate certificate) {
        return of(certificate.key());
    }

    public static RelayId ofKeyHash(Bytes sha256) {
        return new RelayId(sha256.slice(0, LENGTH));
    }

    /** The relay that an entry of the revocation list names, unless that is an account's. */
    public static Optional<RelayId> in(UserId entry) {
        return entry.bytes().slice(0, LIST_PREFIX.length()).equals(LIST_PREFIX)
                ? Optional.of(new RelayId(entry.bytes().slice(LIST_PREFIX.length(), UserId.LENGTH)))
                : Optional.empty();
    }

    /** Relays are revoked on the same signed list as accounts. */
    public UserId listEntry() {
        return new UserId(Bytes.concat(List.of(LIST_PREFIX, bytes)));
    }

    @Override
    public String toString() {
        return bytes.hex();
    }
}
