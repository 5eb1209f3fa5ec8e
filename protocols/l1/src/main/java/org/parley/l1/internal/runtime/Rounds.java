package org.parley.l1.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;

/**
 * Carries one player's messages, in rounds.
 *
 * <p>When none of its strands can go on, a player sends every unfinished player one packet and waits for theirs. So each
 * sees messages in an order that a replay repeats, the relay never sees their names, and a round in which nobody is
 * busy proves to all that nothing more will come.
 */
final class Rounds {
    private static final int MAX_ROUNDS = 100_000;
    private static final int MAX_PACKET_BYTES = 60 << 20;

    record Delivery(int sender, Packet.Message message) {}

    /**
     * What a round has shown.
     *
     * @param patience the milliseconds until anyone's next time-out
     */
    record Outcome(boolean busy, int patience) {}

    private final Party party;
    private final Host host;
    private final List<Integer> peers;
    private final Map<Integer, List<Packet.Message>> outgoing = new HashMap<>();
    private final Map<Integer, Integer> lastHeard = new HashMap<>();
    private final Map<String, Deque<Delivery>> inbox = new LinkedHashMap<>();
    private long outgoingBytes;
    private int round = 1;
    private int busyUntil;

    Rounds(Party party, Host host) {
        this.party = party;
        this.host = host;
        this.peers = new ArrayList<>(party.setup().everyone());
        peers.remove(Integer.valueOf(party.index()));
    }

    void send(int to, Packet.Message message) {
        if (round >= MAX_ROUNDS) {
            throw new IllegalArgumentException("the run is over the limit of " + MAX_ROUNDS + " rounds");
        }
        outgoingBytes += message.bytes();
        if (outgoingBytes > MAX_PACKET_BYTES) {
            throw new IllegalArgumentException(
                    "more than " + (MAX_PACKET_BYTES >> 20) + " MiB are sent without waiting for an answer in between");
        }
        if (to == party.index()) {
            deliver(to, message);
        } else {
            outgoing.computeIfAbsent(to, absent -> new ArrayList<>()).add(message);
        }
    }

    /** Tells when the players have got what has been sent so far: their packets of the round after show it. */
    BooleanSupplier receipt(List<Integer> recipients) {
        int sent = round;
        busyUntil = sent + 1;
        return () -> recipients.stream().allMatch(to -> to == party.index() || lastHeard.getOrDefault(to, 0) > sent);
    }

    boolean has(String name) {
        return inbox.containsKey(name);
    }

    Delivery take(String name) {
        Deque<Delivery> queue = requireNonNull(inbox.get(name));
        if (queue.size() == 1) {
            inbox.remove(name);
        }
        return queue.remove();
    }

    Set<String> unread() {
        return inbox.keySet();
    }

    Outcome exchange(int patience) {
        boolean busy = post(false, patience);
        int soonest = patience;
        for (int peer : List.copyOf(peers)) {
            Packet packet = party.receive(peer, "round/" + round, Packet.CODEC);
            host.arriving(peer, party.index());
            packet.messages().forEach(message -> deliver(peer, message));
            lastHeard.put(peer, round);
            busy |= packet.busy();
            soonest = Math.min(soonest, packet.patience());
            if (packet.finished()) {
                peers.remove(Integer.valueOf(peer));
            }
        }
        if (++round > MAX_ROUNDS) {
            throw new ProtocolFault("The run is over the limit of " + MAX_ROUNDS + " rounds.");
        }
        return new Outcome(busy, soonest);
    }

    void finish() {
        post(true, Packet.FOREVER);
    }

    /** Once the run is stuck, each player says where, so that all can report the whole of it. */
    List<String> compareReports(String mine) {
        party.post("stuck", Packet.TEXT, () -> mine);
        List<Integer> stuck =
                Stream.concat(peers.stream(), Stream.of(party.index())).sorted().toList();
        return party.gather(stuck, "stuck", Packet.TEXT);
    }

    private boolean post(boolean finished, int patience) {
        boolean busy = !outgoing.isEmpty() || round <= busyUntil;
        for (int peer : peers) {
            Packet packet = new Packet(busy, finished, patience, outgoing.getOrDefault(peer, List.of()));
            host.departing(party.index(), peer, packet.bytes());
            party.send(peer, "round/" + round, Packet.CODEC, () -> packet);
        }
        outgoing.clear();
        outgoingBytes = 0;
        return busy;
    }

    private void deliver(int sender, Packet.Message message) {
        inbox.computeIfAbsent(message.name, absent -> new ArrayDeque<>()).add(new Delivery(sender, message));
    }
}
