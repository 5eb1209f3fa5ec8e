package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Optional;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Rule;

/** Where a meeting's people stand, in the language of the user {@code me}. */
public record ParticipantsPresenter(Meeting meeting, Contact me) {
    /** How many have answered, of how many. */
    public String turnout() {
        long answered = count(Participant.Status.ANSWERED);
        return tr(
                "people.answered",
                answered,
                answered + count(Participant.Status.INVITED) + count(Participant.Status.JOINED));
    }

    /** Says whose addresses nobody has confirmed, if there are any. */
    public Optional<String> unconfirmed() {
        List<Participant> all = meeting.participants();
        List<String> names = all.stream()
                .filter(person -> person.name().isPresent() && !person.confirmed())
                .map(Participant::label)
                .collect(toList());
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                all.stream().anyMatch(Participant::confirmed)
                        ? tr("people.unconfirmed", String.join(", ", names))
                        : tr("people.all-unconfirmed"));
    }

    /** Whether the meeting has this person's answer, and needs nothing else from them. */
    public boolean isDone(Participant person) {
        boolean due =
                meeting.waitingFor().contains(person) && (!isMe(person) || meeting.task() != Meeting.Task.CONNECT);
        return person.status() == Participant.Status.ANSWERED && !due;
    }

    public String status(Participant person) {
        String status = Words.of("person", person.status());
        if (person.email().equals(meeting.organiser().email())
                && meeting.waitingFor().contains(person)
                && !meeting.claims().isEmpty()) {
            status = tr("person.choose");
        } else if (person.status() == Participant.Status.ANSWERED && !isDone(person)) {
            status = tr(meeting.state() == Meeting.State.NEEDS_CONSENT ? "person.consent" : "person.connect");
        } else if (meeting.notCounted().contains(person)) {
            status = tr("person.uncounted");
        }
        boolean holdsKey =
                meeting.keyholders().stream().anyMatch(holder -> holder.email().equals(person.email()));
        Rule rule = meeting.method().rule();
        boolean usuallyRequired = rule != Rule.ATTENDANCE && rule != Rule.AVAILABILITY;
        return status
                + (holdsKey && isDone(person) ? " · " + tr("person.keyholder") : "")
                + (person.required() == usuallyRequired
                        ? ""
                        : " · " + tr(person.required() ? "need.required" : "need.optional"));
    }

    private long count(Participant.Status status) {
        return meeting.participants().stream()
                .filter(person -> person.status() == status)
                .count();
    }

    private boolean isMe(Participant person) {
        return person.email().equals(me.email());
    }
}
