package org.parley.client.meeting;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.api.BadInputException;
import org.parley.client.account.Contact;
import org.parley.client.account.Subscription;

/**
 * The user's meetings. Methods that change something talk to the servers and block; turns are then taken by the
 * client's next sync, or at once while it stays online. An id may be cut to its first few characters. What is not
 * possible in a meeting's present state is refused with a {@link BadInputException} that says why.
 */
public interface Meetings {
    /**
     * Checks a proposal without making it, and returns advice for its organiser, such as that the first slot is past.
     *
     * @throws InvalidMeetingException naming the part to correct
     */
    List<String> check(Proposal proposal);

    /** Makes the meeting and its link. Invitees who are registered see it at once; the others need the link. */
    Meeting create(Proposal proposal);

    /** For the organiser: the meeting's link. If it was withdrawn or has lapsed, a new one is made. */
    Invitation invitation(String id);

    /** Joins by a pasted link. */
    Meeting join(String link);

    /** By the entries fetched so far. This may compute, but posts nothing. */
    Meeting get(String id);

    /** Those that need this user first, then those under way, then the ended ones; the newest first in each group. */
    List<Meeting> list();

    /** Answers as a keyholder, or changes the answer and keeps the role. Offline, it is kept and sent later. Refused if the slots are no longer those seen. */
    Meeting answer(String id, Answer answer);

    /** Answers without holding a key, and so without having to come back. {@code shown} are the {@link KeyChoice}'s keyholders that the user saw. */
    Meeting answerAsGuest(String id, Answer answer, List<Contact> shown);

    /** Records that the user has been shown these slots, for a front end that cannot keep them until the answer. */
    void markSeen(Meeting meeting);

    /** The slots as last {@linkplain #markSeen marked}, or as they were when the user joined. */
    List<Slot> slotsSeen(String id);

    /** The slot with that number, from 1. Refused if the number stood for another one among the {@link #slotsSeen}. */
    Slot slotNumbered(String id, int number);

    /** Stays out of the meeting or, while it needs consent, turns the rerun down. */
    Meeting decline(String id);

    /** Consents to the rerun. */
    Meeting agree(String id);

    /** For the organiser: nudges those whom the meeting waits for. */
    Meeting remind(String id);

    /** For the organiser: goes on without someone. If they had joined, the link is withdrawn. */
    Meeting drop(String id, String email);

    /**
     * For the organiser: changes the details and, until closing, the slots. The zone stays, and the times follow a new duration. Those who have answered are
     * asked about new slots.
     */
    Meeting edit(String id, Details details, List<Slot> slots);

    /** For the organiser, until closing: asks more people. A meeting that had too few answers opens again. */
    Meeting invite(String id, List<Invitee> invitees);

    /** {@link #edit} and {@link #invite} in one: either all of it is done, or nothing. */
    Meeting change(String id, Details details, List<Slot> slots, List<Invitee> invitees);

    /** For the organiser: gives a contested seat to the {@link SeatClaim} with that code. The others leave, and the link is withdrawn. */
    Meeting choose(String id, String code);

    /** For the organiser: sets a new deadline, or none, and reopens a meeting that had too few answers. */
    Meeting extend(String id, Optional<Instant> deadline);

    /** For the organiser: goes ahead with those who have answered. */
    Meeting close(String id);

    /** For the organiser: settles a tie, or moves to another slot that tied. */
    Meeting pick(String id, Slot slot);

    /** For the organiser: gives up the winners for the best of the other slots. Only the keyholders have to come back. */
    Meeting next(String id);

    /** For the organiser: after "no slot", offers a rerun for the most people; after a failure, the same again. */
    Meeting rerun(String id);

    /** For the organiser: the link stops working. Those who have joined stay. */
    Meeting revokeLink(String id);

    /** For the organiser. */
    Meeting cancel(String id);

    /** The decided time as an iCalendar file, or its cancellation. */
    String export(String id);

    /**
     * A text for the user to send by their own means. Its link is that of {@link #invitation}, but a reminder
     * never replaces one that was withdrawn. Refused when there is nobody to remind, or no result yet.
     */
    MeetingMessage message(String id, MeetingMessage.Kind kind);

    /**
     * A meeting with the same terms and people, that many weeks later on the clocks of its zone, for {@link #create}. Those who
     * were dropped are left out, and so is a deadline that would have passed.
     */
    Proposal copy(String id, int weeks);

    /** Tells of changes and of progress, on the thread that makes them. */
    Subscription watch(Consumer<Meeting> listener);
}
