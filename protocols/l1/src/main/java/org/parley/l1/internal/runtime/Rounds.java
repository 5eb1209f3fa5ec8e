package org.parley.l1.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.api.spi.OpenEnded;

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
    private static final int POLL_MILLIS = 10;

    record Delivery(int sender, Packet.Message message) {}

    /**
     * What a round has shown.
     *
     * @param patience the milliseconds until anyone's next time-out
     */
    record Outcome(boolean busy, int patience) {}

    private final Party party;
    private final Host host;
    private final Notes notes;
    private final List<Integer> peers;
    /** Whose packets of this round have not been read. */
    private final List<Integer> awaited = new ArrayList<>();

    private final Map<Integer, List<Packet.Message>> outgoing = new HashMap<>();
    private final Map<Integer, Integer> lastHeard = new HashMap<>();
    private final Map<String, Deque<Delivery>> inbox = new LinkedHashMap<>();
    private long outgoingBytes;
    private int round = 1;
    private int posted;
    private int tries;
    private int busyUntil;
    private boolean waking;
    private Outcome shown = new Outcome(false, Packet.FOREVER);

    Rounds(Party party, Host host, Notes notes) {
        this.notes = notes;
        this.party = party;
        this.host = host;
        this.peers = new ArrayList<>(party.setup().everyone());
        peers.remove(Integer.valueOf(party.index()));
    }

    void send(int to, Packet.Message message) {
        attach(to, message);
        waking |= to != party.index();
    }

    /** Sends a message that nobody waits for, so that it does not count as being busy. */
    void attach(int to, Packet.Message message) {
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
        int sent = posted + 1;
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

    /** Ends a round, however long that takes. */
    Outcome exchange(int patience) {
        open(patience);
        List.copyOf(awaited).forEach(this::receive);
        return close();
    }

    /**
     * Ends a round, unless a player's packet has not come by the deadline. The round then stays open, the program goes on,
     * and what it sends meanwhile leaves with the next round. A note records whose packets came, so a replay agrees.
     */
    Outcome exchangeUntil(long deadline, RunClock clock) {
        open(clock.millisUntil(deadline));
        // Each try takes longer, or a program that polls would fill the log while a player is away.
        long limit = clock.realTimeOf(deadline, POLL_MILLIS * tries);
        List<Integer> expected = List.copyOf(awaited);
        List<Integer> arrived = notes.keep(
                "arrived/" + round + "/" + ++tries,
                Codec.integer(0, 1).times(expected.size()),
                () -> expected.stream()
                        .map(peer -> arrivesBy(peer, limit) ? 1 : 0)
                        .toList());
        IntStream.range(0, expected.size()).filter(i -> arrived.get(i) == 1).forEach(i -> receive(expected.get(i)));
        return awaited.isEmpty() ? close() : new Outcome(true, 0);
    }

    private boolean arrivesBy(int peer, long micros) {
        Duration left = Duration.of(Math.max(0, micros - host.now()), ChronoUnit.MICROS);
        return ((OpenEnded) party).awaitWithin(peer, "round/" + round, left)
                && host.arrivesBy(peer, party.index(), micros);
    }

    private void open(int patience) {
        // A round that is taken up again has let the program go on, so it proves nothing about who is idle.
        shown = new Outcome(posted == round || post(false, patience), patience);
    }

    private void receive(int peer) {
        Packet packet = party.receive(peer, "round/" + round, Packet.CODEC);
        host.arriving(peer, party.index());
        packet.messages().forEach(message -> deliver(peer, message));
        lastHeard.put(peer, round);
        shown = new Outcome(shown.busy() || packet.busy(), Math.min(shown.patience(), packet.patience()));
        awaited.remove(Integer.valueOf(peer));
        if (packet.finished()) {
            peers.remove(Integer.valueOf(peer));
        }
    }

    private Outcome close() {
        tries = 0;
        if (++round > MAX_ROUNDS) {
            throw new ProtocolFault("The run is over the limit of " + MAX_ROUNDS + " rounds.");
        }
        return shown;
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
        posted++;
        boolean busy = waking || posted <= busyUntil;
        waking = false;
        awaited.addAll(peers);
        for (int peer : peers) {
            Packet packet = new Packet(busy, finished, patience, outgoing.getOrDefault(peer, List.of()));
            host.departing(party.index(), peer, packet.bytes());
            party.send(peer, "round/" + posted, Packet.CODEC, () -> packet);
        }
        outgoing.clear();
        outgoingBytes = 0;
        return busy;
    }

    private void deliver(int sender, Packet.Message message) {
        inbox.computeIfAbsent(message.name, absent -> new ArrayDeque<>()).add(new Delivery(sender, message));
    }
}
