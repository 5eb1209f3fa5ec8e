package org.parley.client.meeting.internal.state;

/** How far a meeting is, as its log alone tells. */
public enum Phase {
    OPEN,
    /** Closed with too few answers. */
    TOO_FEW,
    CLOSED,
    CANCELLED
}
