package org.parley.client.account.internal;

import java.util.Optional;
import org.parley.client.account.spi.Transport;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.RelayRequest;

/** Calls by someone who has a link, but no account. */
public final class AnonymousCalls {
    private AnonymousCalls() {}

    public static <R> R toRelay(Transport transport, Link link, RelayRequest<R> request) {
        try (ReconnectingClient relay = new ReconnectingClient(
                transport,
                link::relays,
                address -> transport.connect(
                        new Transport.Endpoint(
                                address, Role.RELAY, link.authority(), Optional.empty(), certificate -> false),
                        push -> {}))) {
            return relay.call(request);
        }
    }
}
