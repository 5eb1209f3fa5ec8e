package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.Post;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.Minutes.Phase;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.log.Change;

/** Keeps the {@link Minutes}: gives each entry of a meeting's log its effect. An action that was not possible where it stands has none. */
final class Clerk {
    private final Minutes minutes;

    private Clerk(Minutes minutes) {
        this.minutes = minutes;
    }

    /** Reads the log up to the first entry that makes no sense. If that is the opening, its {@link ChannelFault} is thrown. */
    static Minutes minutesOf(Channel channel, Log log) {
        Minutes minutes = channel.read(log.posts().get(0), opening -> new Minutes(log, opening));
        Clerk clerk = new Clerk(minutes);
        try {
            for (Post post : log.posts().subList(1, channel.legibleIn(log))) {
                if (post.key().startsWith(Letter.ACTION)) {
                    channel.read(post, payload -> clerk.act(post, payload));
                } else if (post.key().startsWith(minutes.epoch.job() + "/")) {
                    clerk.step(post);
                }
            }
        } catch (ChannelFault e) {
            minutes.fault = Optional.of(e);
        }
        return minutes;
    }

    private void step(Post post) {
        Seat seat = minutes.seatOf(post.sender().id()).orElse(null);
        if (seat == null) {
            return;
        }
        if (!minutes.epoch.method.isTally()) {
            minutes.epoch.finishers.add(seat);
            return;
        }
        if (!post.sawAllBefore()) {
            throw ChannelFault.outOfTurn(post);
        }
        if (post.key().equals(minutes.epoch.enterKey()) && minutes.mustEnter(seat)) {
            minutes.epoch.entered.put(seat, post);
            minutes.epoch.latest = post;
        } else if (post.key().equals(minutes.epoch.finishKey()) && minutes.mustFinish(seat)) {
            minutes.epoch.finishers.add(seat);
            minutes.epoch.latest = post;
            if (minutes.epoch.finishers.size() == minutes.epoch.method.quorum().orElse(minutes.epoch.entered.size())) {
                minutes.epoch.conclusion = post;
            }
        } else {
            // Skipping it would let its sender and the others go on from different states.
            throw ChannelFault.sentBy(post, "it is a turn that was not theirs to take.");
        }
    }

    private Minutes act(Post post, Fields payload) {
        if (post.change().filter(Change.Join.class::isInstance).isPresent()) {
            minutes.arrive(post);
            return minutes;
        }
        Action action =
                post.change().filter(Change.Leave.class::isInstance).isPresent() ? Action.LEAVE : Action.of(payload);
        boolean byOrganiser = post.sender().id().equals(minutes.log.owner().id());
        if ((minutes.phase == Phase.CANCELLED && action != Action.REVOKE_LINK)
                || (action.organisersOnly && !byOrganiser)) {
            return minutes;
        }
        if (action.organisersOnly) {
            organise(action, post, payload);
        } else if (action == Action.EXPIRE) {
            if (minutes.phase == Phase.OPEN
                    && minutes.deadline.isPresent()
                    && minutes.deadline.equals(Formats.deadline(payload))) {
                minutes.close();
            }
        } else if (action == Action.PARTED) {
            Testimony.from(payload).applyTo(minutes, post);
            minutes.log.posts().subList(0, (int) post.sequence()).forEach(minutes::takeSeats);
        } else if (action == Action.ANSWER && payload.has("slots")) {
            Seat.Given repeated = new Seat.Given(post, Formats.slots(payload));
            minutes.seatOf(post.sender().id()).ifPresent(seat -> seat.repeat(repeated));
        } else {
            minutes.seatOf(post.sender().id()).ifPresent(seat -> takePart(action, seat, post));
        }
        if (minutes.phase == Phase.OPEN && minutes.everyoneHasReplied() && minutes.hasEnoughAnswers()) {
            minutes.close();
        }
        return minutes;
    }

    private void takePart(Action action, Seat seat, Post post) {
        boolean running = minutes.phase == Phase.CLOSED && minutes.epoch.conclusion == null;
        if (action == Action.ANSWER && minutes.mayAnswer(seat) && post.sawAllBefore()) {
            withdrawAnswer(seat, post);
            seat.answer = new Seat.Given(post, minutes.slots);
            seat.given.put(post.key(), seat.answer);
            seat.reply = post;
            seat.declined = false;
            seat.reminded = null;
        } else if (action == Action.DECLINE && minutes.isBeforeClosing()) {
            withdrawAnswer(seat, post);
            seat.reply = post;
            seat.declined = true;
        } else if (action == Action.DECLINE && minutes.epoch.mayBeRefusedBy(seat)) {
            minutes.epoch = requireNonNull(minutes.epoch.before);
        } else if (action == Action.AGREE && running) {
            minutes.epoch.agreed.add(seat);
        } else if ((action == Action.FAIL || (action == Action.RESULT && !minutes.epoch.method.isTally()))
                && running
                && minutes.keyHolders().contains(seat)) {
            minutes.epoch.conclusion = post;
        } else if (action == Action.FAIL && minutes.isBeforeClosing() && minutes.mustEnter(seat)) {
            // The state that they should have built on is bad, and nobody can go on from it.
            minutes.phase = Phase.CLOSED;
            minutes.epoch.conclusion = post;
        } else if (action == Action.LEAVE) {
            drop(seat, post);
        }
    }

    private void organise(Action action, Post post, Fields payload) {
        switch (action) {
            case LINK -> minutes.link = Optional.of(payload);
            case REVOKE_LINK -> minutes.link = Optional.empty();
            case EDIT -> {
                minutes.details = Formats.details(payload.fields("details"));
                List<Slot> proposed = Formats.slots(payload);
                if (minutes.isBeforeClosing() && !proposed.equals(minutes.slots)) {
                    minutes.slots = proposed;
                    minutes.organisedAt = post.sequence();
                    minutes.restart(post);
                }
            }
            case INVITE -> {
                if (minutes.isBeforeClosing() && minutes.holders.isEmpty()) {
                    Formats.invitees(payload).forEach(minutes::reserve);
                }
                minutes.arrive(post);
            }
            case EXTEND -> {
                if (minutes.isBeforeClosing()) {
                    minutes.deadline = Formats.deadline(payload);
                    minutes.phase = Phase.OPEN;
                    minutes.organisedAt = post.sequence();
                }
            }
            case REMIND -> minutes.seats().forEach(seat -> seat.reminded = post.time());
            case DROP -> {
                minutes.seatOf(new Email(payload.text("email"))).ifPresent(seat -> drop(seat, post));
                minutes.link = minutes.link.filter(standing -> !post.change().isPresent());
            }
            case CLOSE -> {
                if (minutes.phase == Phase.OPEN) {
                    minutes.close();
                }
            }
            case PICK -> minutes.epoch.pick = Formats.slot(payload.fields("slot"));
            case RERUN -> {
                if (minutes.epoch.conclusion != null) {
                    rerun(post, payload.flag("mostPeople"));
                }
            }
            case CANCEL -> minutes.phase = Phase.CANCELLED;
            default -> throw new IllegalArgumentException("Not the organiser's: " + action);
        }
    }

    /** An answer that a revealed closing has used stays counted: leaving it out now would give it away. */
    private void drop(Seat seat, Post post) {
        if (minutes.epoch.isRerunHeldUpBy(seat)) {
            minutes.epoch = requireNonNull(minutes.epoch.before);
        }
        if (!minutes.isBoundIn(seat)) {
            withdrawAnswer(seat, post);
        } else if (minutes.pinned && minutes.epoch.stillNeeds(seat)) {
            throw Testimony.unrepeatable();
        }
        seat.dropped = true;
        if (minutes.phase == Phase.CLOSED && minutes.epoch.conclusion == null) {
            minutes.close();
        }
    }

    private void withdrawAnswer(Seat seat, Post post) {
        if (minutes.epoch.entered.containsKey(seat)
                || (!minutes.epoch.method.isTally()
                        && seat.answer != null
                        && minutes.phase == Phase.CLOSED
                        && minutes.missingFromEpoch().isEmpty())) {
            minutes.restart(post);
        }
        seat.standBy(Optional.empty());
    }

    private void rerun(Post post, boolean mostPeople) {
        Method method = mostPeople ? Epoch.mostPeople(minutes.method()) : minutes.epoch.method;
        Set<Seat> counted = new HashSet<>(minutes.epoch.consentNeeded);
        if (minutes.isRevealed()) {
            counted.addAll(minutes.roster());
        }
        Epoch next = new Epoch(post.sequence() + minutes.skipped, method, counted);
        next.before = minutes.epoch;
        minutes.seatOf(post.sender().id()).ifPresent(next.agreed::add);
        minutes.epoch = next;
        minutes.close();
    }
}
