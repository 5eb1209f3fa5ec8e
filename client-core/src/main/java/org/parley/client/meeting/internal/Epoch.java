package org.parley.client.meeting.internal;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.client.channel.internal.Post;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;

/** One attempt at a meeting's result. Whatever changes the answers that go in starts another. */
final class Epoch {
    /** The sequence number of the entry that began it, plus the length of any branch that a restore has lost. */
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

    /** The method of a rerun after {@code first} has found no slot. */
    static Method mostPeople(Method first) {
        return new Method(Method.TALLY, Rule.ATTENDANCE, first.levels(), first.quorum(), Map.of());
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

    boolean mayBeRefusedBy(Seat seat) {
        return lacksConsent() && consentNeeded.contains(seat);
    }

    /** Whether this is a rerun that cannot be finished without {@code seat}, and so ends if they go. */
    boolean isRerunHeldUpBy(Seat seat) {
        boolean needed = !method.quorum().isPresent() || !entered.containsKey(seat);
        return conclusion == null && consentNeeded.contains(seat) && needed && staysSealedWithout(seat);
    }

    boolean stillNeeds(Seat seat) {
        return conclusion == null
                && !(method.quorum().isPresent()
                        ? entered.containsKey(seat)
                        : method.isTally() && finishers.contains(seat));
    }

    /** Whether a result with the answer of {@code seat} is known, or may become so. */
    boolean binds(Seat seat) {
        return conclusion != null || consentNeeded.contains(seat) || !staysSealedWithout(seat);
    }

    /**
     * Whether this epoch's result stays unreadable once {@code seat} is gone. So it is while nobody has helped to
     * decrypt, or while their own part of the key is needed and unused.
     */
    private boolean staysSealedWithout(Seat seat) {
        return !isRevealed() || (!method.quorum().isPresent() && !finishers.contains(seat));
    }
}
