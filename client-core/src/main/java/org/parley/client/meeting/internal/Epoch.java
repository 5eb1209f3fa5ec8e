package org.parley.client.meeting.internal;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.client.channel.internal.Post;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Slot;

/** One attempt at a meeting's result. Whatever changes the answers that go in starts another. */
final class Epoch {
    /** The sequence number of the entry that began it. */
    final long number;

    final Method method;

    /** Those whose answers went into an earlier closing that was revealed. Each must agree before this one is. */
    final Set<Seat> consentNeeded;

    final Set<Seat> agreed = new HashSet<>();

    /** In the tally, each first turn in log order. */
    final Map<Seat, Post> entered = new LinkedHashMap<>();

    /** Who has helped to decrypt: in the tally by their finish entry, in MPROS by any step. */
    final Set<Seat> finishers = new HashSet<>();

    /** In the tally, the entry with the latest state. */
    @Nullable
    Post latest;

    /** The entry that settles it: the tally's last finish entry, or a report of the result or a failure. */
    @Nullable
    Post conclusion;

    /** The organiser's choice among tied winners. */
    @Nullable
    Slot pick;

    /** What a rerun falls back to if someone turns it down. */
    @Nullable
    Epoch before;

    Epoch(long number, Method method, Set<Seat> consentNeeded) {
        this.number = number;
        this.method = method;
        this.consentNeeded = Set.copyOf(consentNeeded);
    }

    /** What the keys of this epoch's steps start with. */
    String job() {
        return (method.isTally() ? "tally/" : "mpros/") + number;
    }

    String enterKey() {
        return job() + "/answer";
    }

    String finishKey() {
        return job() + "/finish";
    }

    boolean isRevealed() {
        return !finishers.isEmpty();
    }

    boolean lacksConsent() {
        return !agreed.containsAll(consentNeeded);
    }

    /**
     * Whether this epoch's result stays unreadable once {@code seat} is gone. So it is while nobody has helped to
     * decrypt, or while their own part of the key is needed and unused.
     */
    boolean staysSealedWithout(Seat seat) {
        return !isRevealed() || (!method.quorum().isPresent() && !finishers.contains(seat));
    }
}
