package org.parley.client.account.spi;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.ServerConnection;

/** Makes connections to servers. Every method blocks, and none needs a second thread of the caller's. */
public interface Transport extends AutoCloseable {
    /**
     * A server, and how both sides know each other.
     *
     * @param authority the fingerprint of the certificate authority that must have certified the server for its role
     * @param revoked tells a server's certificate that must be refused all the same; it does not block
     */
    record Endpoint(
            Address address, Role role, Bytes authority, Optional<Credentials> own, Predicate<Certificate> revoked) {
        /** A keyserver, reached without saying who asks. */
        public static Endpoint anonymous(Address keyserver, Bytes authority) {
            return new Endpoint(keyserver, Role.KEYSERVER, authority, Optional.empty(), certificate -> false);
        }
    }

    /** Connects, or throws a {@link Refusal}. {@code pushes} must not block. */
    ServerConnection connect(Endpoint server, Consumer<Push> pushes);

    /** Waits before another try. Returns false, at once, if this transport is or gets closed. */
    boolean pause(Duration time);

    @Override
    void close();
}
