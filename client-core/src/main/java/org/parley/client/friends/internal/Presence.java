package org.parley.client.friends.internal;

import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.client.account.internal.ReconnectingClient;
import org.parley.client.account.internal.Session;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;

/** Which friends are online. The relay shows two users to each other only while each names the other. */
final class Presence {
    private final ReconnectingClient relay;
    private final Set<UserId> online = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private volatile Set<UserId> sharedWith = Set.of();

    /** {@code onChange} is called on the event loop. */
    Presence(Session session, Runnable onChange) {
        this.relay = session.relay();
        session.watchPushes(push -> {
            if (push instanceof Push.Presence change
                    && (change.online() ? online.add(change.user()) : online.remove(change.user()))) {
                onChange.run();
            }
        });
        relay.watch(connected -> {
            sharedWith = Set.of();
            if (!online.isEmpty()) {
                online.clear();
                onChange.run();
            }
        });
    }

    boolean isOnline(UserId user) {
        return online.contains(user);
    }

    synchronized void shareWith(Set<UserId> friends) {
        if (!friends.equals(sharedWith)) {
            online.clear();
            online.addAll(relay.call(new RelayRequest.Watch(
                    friends.stream().limit(Limits.MEMBERS).collect(toList()))));
            sharedWith = Set.copyOf(friends);
        }
    }
}
