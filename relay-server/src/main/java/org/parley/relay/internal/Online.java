package org.parley.relay.internal;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.parley.server.internal.Caller;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.rpc.Push;

/** Who is connected to this relay, and who may know it. */
final class Online {
    /** For each user, their connections and whom each of those watches. */
    private final Map<UserId, Map<Caller, Set<UserId>>> users = new HashMap<>();

    synchronized void add(Caller caller) {
        users.computeIfAbsent(caller.person().id(), user -> new HashMap<>()).put(caller, Set.of());
    }

    synchronized void remove(Caller caller) {
        watch(caller, List.of());
        users.computeIfPresent(caller.person().id(), (user, connections) -> {
            connections.remove(caller);
            return connections.isEmpty() ? null : connections;
        });
    }

    synchronized void tell(UserId user, Push push) {
        connectionsOf(user).keySet().forEach(caller -> caller.push(push));
    }

    /** Replaces whom a connection watches, tells those for whom that changes something, and says whom it now sees. */
    synchronized List<UserId> watch(Caller caller, List<UserId> others) {
        UserId user = caller.person().id();
        Set<UserId> before = watchedBy(user);
        connectionsOf(user).replace(caller, Set.copyOf(others));
        Set<UserId> after = watchedBy(user);
        before.stream().filter(other -> !after.contains(other)).forEach(other -> show(user, other, false));
        after.stream().filter(other -> !before.contains(other)).forEach(other -> show(user, other, true));
        return others.stream()
                .distinct()
                .filter(other -> connectionsOf(other).values().stream().anyMatch(watched -> watched.contains(user)))
                .toList();
    }

    private void show(UserId user, UserId viewer, boolean online) {
        connectionsOf(viewer).forEach((connection, watched) -> {
            if (watched.contains(user)) {
                connection.push(new Push.Presence(user, online));
            }
        });
    }

    private Set<UserId> watchedBy(UserId user) {
        return connectionsOf(user).values().stream().flatMap(Set::stream).collect(toSet());
    }

    private Map<Caller, Set<UserId>> connectionsOf(UserId user) {
        return users.getOrDefault(user, Collections.emptyMap());
    }
}
