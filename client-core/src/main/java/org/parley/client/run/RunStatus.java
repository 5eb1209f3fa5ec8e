package org.parley.client.run;

import java.util.List;
import java.util.Optional;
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
 * @param problem why the run failed, was cancelled or cannot be played here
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
        Optional<String> problem) {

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
