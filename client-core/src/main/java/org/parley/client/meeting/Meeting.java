package org.parley.client.meeting;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.parley.api.Progress;
import org.parley.client.account.Contact;

/** A meeting as this user sees it at one moment. Immutable. */
public interface Meeting {
    /** More states may be added. */
    enum State {
        OPEN,
        /** It would close, but has fewer answers than its least number. The organiser extends or cancels. */
        TOO_FEW,
        /** Closed; people's apps have yet to take their turns. */
        FINISHING,
        /** A rerun waits for everyone who was counted to agree. */
        NEEDS_CONSENT,
        /** Several slots are best, and the organiser has yet to pick. */
        TIED,
        DECIDED,
        NO_SLOT,
        FAILED,
        CANCELLED,
        /** It goes on without this user. */
        DROPPED
    }

    /** What the meeting needs from this user. More may be added. */
    enum Task {
        NONE,
        ANSWER,
        AGREE,
        PICK,
        EXTEND_OR_CANCEL,
        /** Only that the app connects: it has a turn to take, or an answer to send. */
        CONNECT,
        /** To choose among the {@linkplain Meeting#claims accounts that claim a seat}. */
        CHOOSE,
        /** To go on without someone whose app has sent a bad step, as the {@linkplain Meeting#warnings warnings} say. */
        DROP
    }

    String id();

    Contact organiser();

    /** Whether this user is the organiser. */
    boolean organising();

    Details details();

    /** In time order. */
    List<Slot> slots();

    Method method();

    /** Whether an answer may rank several slots alike. */
    boolean allowsTies();

    /** Whether the order of an answer's slots counts. */
    boolean isRanked();

    boolean openToAnyone();

    Optional<Instant> deadline();

    int minAnswers();

    State state();

    List<Participant> participants();

    /** Everyone who is still needed before the meeting can leave its present state. */
    List<Participant> waitingFor();

    /** Those of {@link #waitingFor} who can do their part now. The others have to wait for them. */
    List<Participant> dueNow();

    /** Who is still needed and for what, in plain words. */
    Optional<String> waitingSentence();

    /** Those whose keys guard the answers so far, and who must come back to finish. With a dealt key, nobody. */
    List<Contact> keyholders();

    /** Present if this user can choose to answer as a guest. */
    Optional<KeyChoice> keyChoice();

    /** Whether this user has to come back, in plain words, once they have replied. */
    Optional<String> myPart();

    /** A sentence for each person whose app has been caught breaking the rules. */
    List<String> warnings();

    /** Those whose app has sent a bad step, and who can take no further part. */
    List<Participant> barred();

    /** Those whose seat has passed to a new account under the same address. */
    List<Participant> withNewAccount();

    /** The accounts that contend for a seat, until the organiser has chosen. */
    List<SeatClaim> claims();

    /** What would work now for this user. */
    Set<MeetingAction> actions();

    /** Those whom this user could go on without. */
    List<Participant> droppable();

    /** Once closed, those whose answer is not in the result. */
    List<Participant> notCounted();

    /** The winners' score under the meeting's rule. */
    OptionalInt score();

    /** What {@link #score} means, in plain words. */
    Optional<String> scoreMeaning();

    /** All slots with the best score, or only the one that the organiser has picked among them. */
    List<Slot> winners();

    /** Under {@link Rule#AVAILABILITY}, how many said yes to the winners, unless so many answered that yeses break no ties. */
    OptionalInt yeses();

    /** All slots with the best score, picked or not, if there are several. */
    List<Slot> tied();

    /** How many more times the organiser may ask for the next best slot. */
    int fallbacksLeft();

    /** In a cancelled meeting, the time that people may have in their calendars. */
    Optional<Slot> cancelledTime();

    /** Under a round-based MPROS protocol, the rank that each counted person gave each winner, by their address. */
    Map<Slot, Map<String, Integer>> winnersRanks();

    /** Why it failed or ended for this user. */
    Optional<String> problem();

    /** What the result will reveal, in plain words. Show it before this user answers or agrees. */
    String reveals();

    Task task();

    /** Whether an answer from this user would be accepted now. */
    boolean mayAnswer();

    /** Whether this user can offer a rerun. */
    boolean mayRerun();

    /** Whether the organiser could offer a rerun. */
    boolean rerunPossible();

    /** This user's latest answer, sent or not. */
    Optional<Answer> myAnswer();

    /** Whether {@link #myAnswer} is still on this device only. */
    boolean unsent();

    /** What to warn this user of before they change their answer, if anything. */
    Optional<String> changeWarning();

    /** Whom going on without that person would call back, if anyone. */
    Optional<String> dropWarning(String email);

    /** Whom that {@linkplain Meetings#edit edit} would call back, if anyone. */
    Optional<String> editWarning(Details details, List<Slot> slots);

    /** Whom asking for the {@linkplain Meetings#next next best} would call back, if this user can ask. */
    Optional<String> nextWarning();

    /** When the organiser last reminded this user, if the meeting still waits for them. */
    Optional<Instant> reminded();

    /** Why an answer given offline could not be delivered. */
    Optional<String> notice();

    /** How far this device is with its turn, while it takes one. */
    Optional<Progress> progress();
}
