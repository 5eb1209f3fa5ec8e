package org.parley.client.run;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.parley.api.Progress;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.client.account.Contact;

/**
 * Where a run stands for this user.
 *
 * @param parties in order, the starter first
 * @param reveals what the installed protocol says this run reveals; the starter's words if it is not installed
 * @param stepsTaken how many steps this user has posted
 * @param problem why the run failed, was cancelled, does not begin or cannot be played here
 * @param title the starter's words, or empty
 * @param people the parties again, with how far each has come
 * @param replaces the id of the run that this one {@linkplain Runs#restart starts again}, as its starter says
 */
public record RunStatus(
        String id,
        String protocol,
        Setup setup,
        List<Contact> parties,
        String reveals,
        State state,
        List<Contact> waitingFor,
        int stepsTaken,
        Optional<Progress> progress,
        Optional<Result> result,
        Optional<String> problem,
        String title,
        List<RunParty> people,
        Optional<String> replaces) {

    /** Whether this user has yet to join or decline. That is known even where the protocol is not installed. */
    public boolean awaitsMyAnswer() {
        return !state.hasEnded()
                && people.stream()
                        .anyMatch(party -> party.isMe()
                                && party.attendance() == RunParty.Attendance.INVITED
                                && !party.wantedSize().isPresent());
    }

    /** Whether this user is the starter. */
    public boolean isMine() {
        return !people.isEmpty() && people.get(0).isMe();
    }

    /** The largest size that anyone has asked for. */
    public OptionalInt wantedSize() {
        return people.stream()
                .map(RunParty::wantedSize)
                .filter(OptionalInt::isPresent)
                .mapToInt(OptionalInt::getAsInt)
                .max();
    }

    /** More states may be added. */
    public enum State {
        /** This user has not joined yet. */
        INVITED,
        /** The protocol is missing here, is of another version, or needs what this device lacks. */
        NEEDS_PROTOCOL,
        /** This user has a step to take, or is taking it. */
        YOUR_TURN,
        WAITING,
        DONE,
        FAILED,
        CANCELLED;

        public boolean hasEnded() {
            return this == DONE || this == FAILED || this == CANCELLED;
        }
    }

    @Override
    public String toString() {
        return "RunStatus[" + id + ", " + state + "]";
    }
}
