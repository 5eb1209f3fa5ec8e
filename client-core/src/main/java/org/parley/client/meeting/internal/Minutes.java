package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.Post;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Person;

/**
 * A meeting's state after some prefix of its log. It depends on that log alone, not on who reads it or when, so all
 * members agree. The {@link Clerk} brings it there.
 */
final class Minutes {
    enum Phase {
        OPEN,
        /** Closed with too few answers, until the organiser extends. */
        TOO_FEW,
        CLOSED,
        CANCELLED
    }

    final Log log;
    final Proposal terms;
    final Bytes salt;

    /** With a quorum, those who hold a share of its key, in order. */
    final List<Seat> holders;

    Details details;
    List<Slot> slots;
    Optional<Instant> deadline;
    Phase phase = Phase.OPEN;
    Epoch epoch;

    /** Why the log was read no further, if it was not. */
    Optional<ChannelFault> fault = Optional.empty();

    /** The entry that endorses the link in force. */
    Optional<Fields> link = Optional.empty();

    /** Where the slots or the deadline were last changed. */
    long organisedAt;

    /** For each generation of the relay, how much of its lost branch a {@link Testimony} has covered. */
    final Map<Long, Long> testified = new HashMap<>();

    /** What is added to an entry's number to name the epoch that it begins. */
    long skipped;

    /** Whether a lost branch may have revealed the result of just the answers that stand. */
    boolean pinned;

    private final Map<Email, Seat> seats = new LinkedHashMap<>();
    private final Map<UserId, Seat> seated = new HashMap<>();
    private final Map<UserId, List<Slot>> slotsAtArrival = new HashMap<>();

    Minutes(Log log, Fields opening) {
        this.log = log;
        this.terms = Formats.proposal(opening, log.owner().email());
        this.salt = opening.bytes("salt");
        this.details = terms.details();
        this.slots = terms.slots();
        this.deadline = terms.deadline();
        this.epoch = new Epoch(1, terms.method(), Set.of());
        terms.invitees().forEach(this::reserve);
        arrive(log.posts().get(0));
        this.holders = terms.method().quorum().isPresent() ? seats() : List.of();
        if (holders.stream().anyMatch(seat -> seat.person == null)) {
            throw Refusal.malformed("a quorum's members must all be in the meeting from the start");
        }
    }

    List<Seat> seats() {
        return new ArrayList<>(seats.values());
    }

    Optional<Seat> seatOf(UserId user) {
        return Optional.ofNullable(seated.get(user));
    }

    Optional<Seat> seatOf(Email email) {
        return Optional.ofNullable(seats.get(email));
    }

    List<Slot> slotsAtArrivalOf(UserId user) {
        return slotsAtArrival.getOrDefault(user, slots);
    }

    Method method() {
        return epoch.method.forSlots(slots.size());
    }

    /** Everyone with a standing answer. From closing on, exactly these are counted. */
    List<Seat> roster() {
        return where(seat -> seat.answer != null);
    }

    /** Those of the roster whose answer this epoch cannot use yet. */
    List<Seat> missingFromEpoch() {
        return where(seat -> seat.answerKey().isPresent()
                && (epoch.method.isTally() ? !epoch.entered.containsKey(seat) : !seat.hasAnswered(slots)));
    }

    boolean hasEnoughAnswers() {
        return where(seat -> seat.answerKey().isPresent()).size()
                >= terms.minAnswers().getAsInt();
    }

    boolean everyoneHasReplied() {
        return !terms.open() && seats.values().stream().noneMatch(seat -> seat.isActive() && !seat.hasAnswered(slots));
    }

    boolean isBeforeClosing() {
        return phase == Phase.OPEN || phase == Phase.TOO_FEW;
    }

    /** After closing, only someone who is counted but has not seen all slots may answer. */
    boolean mayAnswer(Seat seat) {
        return !seat.dropped
                && !pinned
                && (phase == Phase.OPEN
                        || (phase == Phase.CLOSED
                                && seat.answerKey().isPresent()
                                && !seat.hasAnswered(slots)
                                && epoch.conclusion == null));
    }

    boolean mustEnter(Seat seat) {
        return epoch.method.isTally()
                && phase != Phase.CANCELLED
                && epoch.conclusion == null
                && seat.hasAnswered(slots)
                && !epoch.entered.containsKey(seat)
                && (!epoch.consentNeeded.contains(seat) || epoch.agreed.contains(seat));
    }

    /** The gate before any decryption: closed with enough answers, all of them in, and every needed consent given. */
    boolean mayDecrypt() {
        return phase == Phase.CLOSED
                && epoch.conclusion == null
                && !epoch.lacksConsent()
                && missingFromEpoch().isEmpty();
    }

    boolean mustFinish(Seat seat) {
        return epoch.method.isTally()
                && !epoch.finishers.contains(seat)
                && keyHolders().contains(seat)
                && mayDecrypt();
    }

    /** Those who can help to decrypt this epoch. */
    List<Seat> keyHolders() {
        return epoch.method.quorum().isPresent()
                ? holders.stream().filter(seat -> !seat.dropped).collect(toList())
                : roster();
    }

    /** Whether going on without {@code seat} would lead to a second result that they could not agree to. */
    boolean isBoundIn(Seat seat) {
        return seat.answerKey().isPresent() && (pinned || epoch.binds(seat));
    }

    /** Whether a result of this meeting is known, or may become so. */
    boolean isRevealed() {
        return pinned || epoch.isRevealed() || !epoch.consentNeeded.isEmpty();
    }

    /** The seat under an invitee's address, which is made if there is none. */
    Seat seatFor(Invitee invitee) {
        return seats.computeIfAbsent(new Email(invitee.email()), absent -> new Seat(invitee));
    }

    private List<Seat> where(Predicate<Seat> condition) {
        return seats.values().stream().filter(condition).collect(toList());
    }

    /** Makes a seat, or gives back one that was dropped before closing. */
    void reserve(Invitee invitee) {
        Seat fresh = new Seat(invitee);
        seats.merge(fresh.email, fresh, (standing, again) -> standing.dropped ? again : standing);
    }

    void arrive(Post post) {
        for (UserId id : post.added()) {
            slotsAtArrival.put(id, slots);
            if (terms.open() && isBeforeClosing() && !id.equals(log.owner().id())) {
                reserve(new Invitee(log.person(id).email().address(), Invitee.Need.BY_RULE));
            }
        }
        takeSeats(post);
    }

    void takeSeats(Post post) {
        for (UserId id : post.added()) {
            Person person = log.person(id);
            // A seat belongs to the first account that takes it: new keys under the same address are someone else.
            seatOf(person.email())
                    .filter(seat -> seat.person == null && !seat.dropped)
                    .ifPresent(seat -> {
                        seat.person = person;
                        seated.put(id, seat);
                    });
        }
    }

    void restart(Post post) {
        Epoch next = new Epoch(post.sequence() + skipped, epoch.method, epoch.consentNeeded);
        next.before = epoch.before;
        epoch = next;
        // Whoever has left cannot put their answer in again.
        where(seat -> seat.dropped && !next.consentNeeded.contains(seat)).forEach(seat -> seat.answer = null);
    }

    void close() {
        phase = hasEnoughAnswers() ? Phase.CLOSED : Phase.TOO_FEW;
    }
}
