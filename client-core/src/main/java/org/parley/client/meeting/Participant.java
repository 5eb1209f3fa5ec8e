package org.parley.client.meeting;

import java.util.Optional;

/**
 * Someone who is asked for an answer. Whether they have answered is known to all; what they answered is not.
 *
 * @param name known once they have joined
 * @param confirmed whether they have joined, under an address that is confirmed by mail
 */
public record Participant(String email, Optional<String> name, boolean required, Status status, boolean confirmed) {
    /** More may be added. */
    public enum Status {
        /** Has not used the link yet. */
        INVITED,
        /** Has yet to answer, or to answer for slots that were added since. */
        JOINED,
        ANSWERED,
        DECLINED,
        /** Was dropped by the organiser, or has deleted their account. */
        DROPPED,
        /** Their account has ended. The seat waits for their new one, until someone drops it. */
        ACCOUNT_ENDED
    }

    /** Their name, or their address until that is known. */
    public String label() {
        return name.orElse(email);
    }
}
