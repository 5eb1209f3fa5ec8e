package org.parley.server.spi;

import java.util.Optional;
import org.parley.wire.spi.pki.Certificate;

/** The event that ends a handshake: the client has proved that it has this certificate's key, or has shown none. */
record PeerIdentified(Optional<Certificate> certificate) {}
