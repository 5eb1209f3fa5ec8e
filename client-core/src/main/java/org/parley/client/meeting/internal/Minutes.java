package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Letter;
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
import org.parley.wire.internal.log.Change;
import org.parley.wire.internal.pki.Person;

/**
 * A meeting's state after some prefix of its log. It depends on that log alone, not on who reads it or when, so all
 * members agree. An action that was not possible where it stands has no effect.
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

    private Minutes(Log log, Fields opening) {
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

    /** Reads the log up to the first entry that makes no sense. If that is the opening, its {@link ChannelFault} is thrown. */
    static Minutes of(Channel channel, Log log) {
        Minutes minutes = channel.read(log.posts().get(0), opening -> new Minutes(log, opening));
        try {
            for (Post post : log.posts().subList(1, channel.legibleIn(log))) {
                if (post.key().startsWith(Letter.ACTION)) {
                    channel.read(post, payload -> minutes.act(post, payload));
                } else if (post.key().startsWith(minutes.epoch.job() + "/")) {
                    minutes.step(post);
                }
            }
        } catch (ChannelFault e) {
            minutes.fault = Optional.of(e);
        }
        return minutes;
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

    private void step(Post post) {
        Seat seat = seated.get(post.sender().id());
        if (seat == null) {
            return;
        }
        if (!epoch.method.isTally()) {
            epoch.finishers.add(seat);
            return;
        }
        if (!post.sawAllBefore()) {
            throw ChannelFault.outOfTurn(post);
        }
        if (post.key().equals(epoch.enterKey()) && mustEnter(seat)) {
            epoch.entered.put(seat, post);
            epoch.latest = post;
        } else if (post.key().equals(epoch.finishKey()) && mustFinish(seat)) {
            epoch.finishers.add(seat);
            epoch.latest = post;
            if (epoch.finishers.size() == epoch.method.quorum().orElse(epoch.entered.size())) {
                epoch.conclusion = post;
            }
        } else {
            // Skipping it would let its sender and the others go on from different states.
            throw ChannelFault.sentBy(post, "it is a turn that was not theirs to take.");
        }
    }

    private Minutes act(Post post, Fields payload) {
        if (post.change().filter(Change.Join.class::isInstance).isPresent()) {
            arrive(post);
            return this;
        }
        Action action =
                post.change().filter(Change.Leave.class::isInstance).isPresent() ? Action.LEAVE : Action.of(payload);
        boolean byOrganiser = post.sender().id().equals(log.owner().id());
        if ((phase == Phase.CANCELLED && action != Action.REVOKE_LINK) || (action.organisersOnly && !byOrganiser)) {
            return this;
        }
        if (action.organisersOnly) {
            organise(action, post, payload);
        } else if (action == Action.EXPIRE) {
            if (phase == Phase.OPEN && deadline.isPresent() && deadline.equals(Formats.deadline(payload))) {
                close();
            }
        } else if (action == Action.PARTED) {
            Testimony.from(payload).applyTo(this, post);
            log.posts().subList(0, (int) post.sequence()).forEach(this::takeSeats);
        } else if (action == Action.ANSWER && payload.has("slots")) {
            Seat.Given repeated = new Seat.Given(post, Formats.slots(payload));
            seatOf(post.sender().id()).ifPresent(seat -> seat.repeat(repeated));
        } else {
            seatOf(post.sender().id()).ifPresent(seat -> takePart(action, seat, post));
        }
        if (phase == Phase.OPEN && everyoneHasReplied() && hasEnoughAnswers()) {
            close();
        }
        return this;
    }

    private void takePart(Action action, Seat seat, Post post) {
        boolean running = phase == Phase.CLOSED && epoch.conclusion == null;
        if (action == Action.ANSWER && mayAnswer(seat) && post.sawAllBefore()) {
            withdrawAnswer(seat, post);
            seat.answer = new Seat.Given(post, slots);
            seat.given.put(post.key(), seat.answer);
            seat.reply = post;
            seat.declined = false;
            seat.reminded = null;
        } else if (action == Action.DECLINE && isBeforeClosing()) {
            withdrawAnswer(seat, post);
            seat.reply = post;
            seat.declined = true;
        } else if (action == Action.DECLINE && epoch.mayBeRefusedBy(seat)) {
            epoch = requireNonNull(epoch.before);
        } else if (action == Action.AGREE && running) {
            epoch.agreed.add(seat);
        } else if ((action == Action.FAIL || (action == Action.RESULT && !epoch.method.isTally()))
                && running
                && keyHolders().contains(seat)) {
            epoch.conclusion = post;
        } else if (action == Action.FAIL && isBeforeClosing() && mustEnter(seat)) {
            // The state that they should have built on is bad, and nobody can go on from it.
            phase = Phase.CLOSED;
            epoch.conclusion = post;
        } else if (action == Action.LEAVE) {
            drop(seat, post);
        }
    }

    private void organise(Action action, Post post, Fields payload) {
        switch (action) {
            case LINK -> link = Optional.of(payload);
            case REVOKE_LINK -> link = Optional.empty();
            case EDIT -> {
                details = Formats.details(payload.fields("details"));
                List<Slot> proposed = Formats.slots(payload);
                if (isBeforeClosing() && !proposed.equals(slots)) {
                    slots = proposed;
                    organisedAt = post.sequence();
                    restart(post);
                }
            }
            case INVITE -> {
                if (isBeforeClosing() && holders.isEmpty()) {
                    Formats.invitees(payload).forEach(this::reserve);
                }
                arrive(post);
            }
            case EXTEND -> {
                if (isBeforeClosing()) {
                    deadline = Formats.deadline(payload);
                    phase = Phase.OPEN;
                    organisedAt = post.sequence();
                }
            }
            case REMIND -> seats.values().forEach(seat -> seat.reminded = post.time());
            case DROP -> {
                seatOf(new Email(payload.text("email"))).ifPresent(seat -> drop(seat, post));
                link = link.filter(standing -> !post.change().isPresent());
            }
            case CLOSE -> {
                if (phase == Phase.OPEN) {
                    close();
                }
            }
            case PICK -> epoch.pick = Formats.slot(payload.fields("slot"));
            case RERUN -> {
                if (epoch.conclusion != null) {
                    rerun(post, payload.flag("mostPeople"));
                }
            }
            case CANCEL -> phase = Phase.CANCELLED;
            default -> throw new IllegalArgumentException("Not the organiser's: " + action);
        }
    }

    /** Makes a seat, or gives back one that was dropped before closing. */
    private void reserve(Invitee invitee) {
        Seat fresh = new Seat(invitee);
        seats.merge(fresh.email, fresh, (standing, again) -> standing.dropped ? again : standing);
    }

    private void arrive(Post post) {
        for (UserId id : post.added()) {
            slotsAtArrival.put(id, slots);
            if (terms.open() && isBeforeClosing() && !id.equals(log.owner().id())) {
                reserve(new Invitee(log.person(id).email().address(), Invitee.Need.BY_RULE));
            }
        }
        takeSeats(post);
    }

    private void takeSeats(Post post) {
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

    /** An answer that a revealed closing has used stays counted: leaving it out now would give it away. */
    private void drop(Seat seat, Post post) {
        if (epoch.isRerunHeldUpBy(seat)) {
            epoch = requireNonNull(epoch.before);
        }
        if (!isBoundIn(seat)) {
            withdrawAnswer(seat, post);
        } else if (pinned && epoch.stillNeeds(seat)) {
            throw Testimony.unrepeatable();
        }
        seat.dropped = true;
        if (phase == Phase.CLOSED && epoch.conclusion == null) {
            close();
        }
    }

    private void withdrawAnswer(Seat seat, Post post) {
        if (epoch.entered.containsKey(seat)
                || (!epoch.method.isTally()
                        && seat.answer != null
                        && phase == Phase.CLOSED
                        && missingFromEpoch().isEmpty())) {
            restart(post);
        }
        seat.standBy(Optional.empty());
    }

    void restart(Post post) {
        Epoch next = new Epoch(post.sequence() + skipped, epoch.method, epoch.consentNeeded);
        next.before = epoch.before;
        epoch = next;
        // Whoever has left cannot put their answer in again.
        where(seat -> seat.dropped && !next.consentNeeded.contains(seat)).forEach(seat -> seat.answer = null);
    }

    private void rerun(Post post, boolean mostPeople) {
        Method method = mostPeople ? Epoch.mostPeople(method()) : epoch.method;
        Set<Seat> counted = new HashSet<>(epoch.consentNeeded);
        if (isRevealed()) {
            counted.addAll(roster());
        }
        Epoch next = new Epoch(post.sequence() + skipped, method, counted);
        next.before = epoch;
        seatOf(post.sender().id()).ifPresent(next.agreed::add);
        epoch = next;
        close();
    }

    void close() {
        phase = hasEnoughAnswers() ? Phase.CLOSED : Phase.TOO_FEW;
    }
}
