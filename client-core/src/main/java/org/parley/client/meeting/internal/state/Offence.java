package org.parley.client.meeting.internal.state;

import org.parley.wire.spi.pki.Person;

/**
 * What somebody's app has been caught at.
 *
 * @param sequence the entry that shows it
 */
public record Offence(Person person, Kind kind, long sequence) {
    public enum Kind {
        /** Their later steps and answers have no effect. */
        BAD_STEP,
        /** Their later objections are not judged, since each costs everyone a verification. */
        FALSE_OBJECTION,
        /** A step that was not theirs to take. It had no effect. */
        STEP_OUT_OF_TURN
    }
}
