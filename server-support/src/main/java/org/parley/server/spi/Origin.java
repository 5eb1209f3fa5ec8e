package org.parley.server.spi;

import java.net.InetAddress;
import org.parley.wire.spi.Bytes;

/** A client's network address, as limits count it. One subscriber holds a whole IPv6 /64, so that counts as one. */
public record Origin(Bytes prefix) {
    static Origin of(InetAddress address) {
        Bytes all = Bytes.of(address.getAddress());
        return new Origin(all.slice(0, Math.min(all.length(), Long.BYTES)));
    }
}
