package org.parley.client.meeting;

import org.parley.api.BadInputException;

/** A part of a meeting was refused. A form shows the message beside that part's field. */
public final class InvalidMeetingException extends BadInputException {
    /** More parts may be added. */
    public enum Part {
        TITLE,
        PLACE,
        NOTES,
        DURATION,
        SLOTS,
        PEOPLE,
        DEADLINE,
        MIN_ANSWERS,
        METHOD
    }

    private final Part part;

    public InvalidMeetingException(Part part, String message) {
        super(message);
        this.part = part;
    }

    public Part part() {
        return part;
    }
}
