package org.parley.relay.internal;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.server.spi.Caller;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.Push;

/** Who is connected, and who may know it. */
public final class OnlineUsers {
    /** For each user, their connections to this relay and whom each of those watches. */
    private final Map<UserId, Map<Caller, Set<UserId>>> here = new HashMap<>();
    /** For each other relay, whom its users watch. */
    private final Map<Bytes, Map<UserId, Set<UserId>>> elsewhere = new HashMap<>();
    /** Those whose watching here the other relays have yet to hear of. */
    private final Set<UserId> unreported = new LinkedHashSet<>();

    private boolean reporting;

    synchronized void add(Caller caller) {
        here.computeIfAbsent(caller.person().id(), user -> new HashMap<>(2)).put(caller, Set.of());
    }

    synchronized void remove(Caller caller) {
        watch(caller, List.of());
        here.computeIfPresent(caller.person().id(), (user, connections) -> {
            connections.remove(caller);
            return connections.isEmpty() ? null : connections;
        });
    }

    public synchronized void tell(UserId user, Push push) {
        connectionsOf(user).keySet().forEach(caller -> caller.push(push));
    }

    /** Replaces whom a connection watches, tells those for whom that changes something, and says whom it now sees. */
    synchronized List<UserId> watch(Caller caller, List<UserId> others) {
        UserId user = caller.person().id();
        Set<UserId> watched = Set.copyOf(others);
        if (reporting && !watched.equals(connectionsOf(user).get(caller))) {
            unreported.add(user);
        }
        change(user, () -> connectionsOf(user).replace(caller, watched));
        return others.stream()
                .distinct()
                .filter(other -> listsOf(other).anyMatch(list -> list.contains(user)))
                .toList();
    }

    synchronized void watchElsewhere(Bytes relay, UserId user, Set<UserId> watched) {
        change(
                user,
                () -> elsewhere
                        .computeIfAbsent(relay, absent -> new HashMap<>())
                        .compute(user, (id, old) -> watched.isEmpty() ? null : watched));
    }

    synchronized void forget(Bytes relay) {
        List.copyOf(elsewhere.getOrDefault(relay, Map.of()).keySet())
                .forEach(user -> watchElsewhere(relay, user, Set.of()));
        elsewhere.remove(relay);
    }

    /** Has everyone here reported anew, and every change from now on. */
    synchronized void reportAll() {
        reporting = true;
        unreported.addAll(here.keySet());
    }

    synchronized void reportAgain(Set<UserId> users) {
        unreported.addAll(users);
    }

    /** Whom up to {@code most} users watch here who are due to be reported. */
    synchronized Map<UserId, Set<UserId>> takeReport(int most) {
        Map<UserId, Set<UserId>> report = unreported.stream()
                .limit(most)
                .collect(toMap(user -> user, user -> union(connectionsOf(user).values().stream())));
        unreported.removeAll(report.keySet());
        return report;
    }

    private void change(UserId user, Runnable change) {
        Set<UserId> before = union(listsOf(user));
        change.run();
        Set<UserId> after = union(listsOf(user));
        before.stream().filter(other -> !after.contains(other)).forEach(other -> show(user, other, false));
        after.stream().filter(other -> !before.contains(other)).forEach(other -> show(user, other, true));
    }

    private void show(UserId user, UserId viewer, boolean online) {
        connectionsOf(viewer).forEach((connection, watched) -> {
            if (watched.contains(user)) {
                connection.push(new Push.Presence(user, online));
            }
        });
    }

    private Stream<Set<UserId>> listsOf(UserId user) {
        return Stream.concat(
                connectionsOf(user).values().stream(),
                elsewhere.values().stream().map(users -> users.getOrDefault(user, Set.of())));
    }

    private Map<Caller, Set<UserId>> connectionsOf(UserId user) {
        return here.getOrDefault(user, Collections.emptyMap());
    }

    private static Set<UserId> union(Stream<Set<UserId>> lists) {
        return lists.flatMap(Set::stream).collect(toSet());
    }
}
