package org.parley.client.meeting.internal;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Parting;
import org.parley.client.channel.internal.Post;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Slot;
import org.parley.client.text.internal.Texts;
import org.parley.wire.internal.Fields;

/**
 * What a member remembers of a meeting's lost branch, after a {@link Parting}. It starts a new epoch, in which the answers that
 * were lost are awaited, and each comes back under its old key.
 *
 * <p>If the lost branch had closed, exactly its answers count. So a result that it may have revealed comes out again, and not
 * a second one whose difference would give someone's answer away.
 *
 * @param shared how many entries both branches have
 * @param lostHead how far the witness had read the lost one
 * @param revealed whether anyone had helped to decrypt there
 * @param answers for each seat, the key of the answer that stood, if one did
 */
record Testimony(
        long generation,
        long shared,
        long lostHead,
        Minutes.Phase phase,
        boolean revealed,
        List<Slot> slots,
        Optional<Instant> deadline,
        Map<Invitee, Optional<String>> answers) {

    static Testimony of(Parting parting, Minutes lost) {
        Map<Invitee, Optional<String>> answers = new LinkedHashMap<>();
        lost.seats().stream()
                .filter(seat -> !seat.dropped || seat.answer != null)
                .forEach(seat -> answers.put(new Invitee(seat.email.address(), seat.need), seat.answerKey()));
        return new Testimony(
                parting.generation(),
                parting.shared(),
                lost.log.head() + lost.skipped,
                lost.phase,
                lost.isRevealed(),
                lost.slots,
                lost.deadline,
                answers);
    }

    static Testimony from(Fields fields) {
        List<Invitee> invitees = Formats.invitees(fields);
        List<Optional<String>> keys =
                fields.list("invitees", Fields.class, seat -> seat.optional("answer", Fields::text));
        Map<Invitee, Optional<String>> answers = new LinkedHashMap<>();
        IntStream.range(0, invitees.size()).forEach(i -> answers.put(invitees.get(i), keys.get(i)));
        return new Testimony(
                fields.number("generation"),
                fields.number("shared"),
                fields.integer("lostHead", 0, Integer.MAX_VALUE),
                Formats.constant(Minutes.Phase.class, fields.text("phase")),
                fields.flag("revealed"),
                Formats.slots(fields),
                Formats.deadline(fields),
                answers);
    }

    Letter letter() {
        return Letter.action(Action.PARTED
                .fields()
                .put("generation", generation)
                .put("shared", shared)
                .put("lostHead", lostHead)
                .put("phase", Formats.word(phase))
                .put("revealed", revealed)
                .putAll("slots", slots, Formats::slot)
                .putIfPresent("deadline", deadline, Instant::toEpochMilli)
                .putAll(
                        "invitees",
                        answers.entrySet(),
                        seat -> Formats.invitee(seat.getKey()).putIfPresent("answer", seat.getValue(), key -> key)));
    }

    /** Whether nobody who knew as much has spoken yet. */
    boolean isNewTo(Minutes minutes) {
        return lostHead > minutes.testified.getOrDefault(generation, 0L);
    }

    void applyTo(Minutes minutes, Post post) {
        if (!isNewTo(minutes)) {
            return;
        }
        minutes.testified.put(generation, lostHead);
        // No later epoch may share its number, and so its keys and cached steps, with a lost one.
        minutes.skipped = Math.max(minutes.skipped, lostHead);
        if (minutes.epoch.conclusion != null || (minutes.isRevealed() && !revealed)) {
            return;
        }
        boolean closed = phase == Minutes.Phase.CLOSED;
        if (closed || minutes.organisedAt <= shared) {
            minutes.slots = slots;
            minutes.phase = minutes.phase == Minutes.Phase.TOO_FEW && !deadline.equals(minutes.deadline)
                    ? Minutes.Phase.OPEN
                    : minutes.phase;
            minutes.deadline = deadline;
        }
        if (closed) {
            minutes.seats().forEach(seat -> seat.standBy(Optional.empty()));
        }
        answers.forEach((invitee, key) -> {
            Seat seat = minutes.seatFor(invitee);
            if (seat.dropped && revealed && key.isPresent()) {
                throw unrepeatable();
            }
            // While the meeting is open, what someone has said since the fork is newer.
            if (!seat.dropped
                    && (closed || (key.isPresent() && (seat.reply == null || seat.reply.sequence() <= shared)))) {
                seat.standBy(key);
            }
        });
        minutes.restart(post);
        minutes.pinned |= revealed;
        if (phase == Minutes.Phase.CANCELLED) {
            minutes.phase = phase;
        } else if (closed || minutes.phase != Minutes.Phase.OPEN) {
            minutes.close();
        }
    }

    /** For a result that may be known, and cannot be worked out again because someone who was counted in it has gone. */
    static ChannelFault unrepeatable() {
        return new ChannelFault(Texts.get("restored.unrepeatable"));
    }
}
