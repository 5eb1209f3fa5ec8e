package org.parley.client.meeting;

/** What makes a slot the best. */
public enum Rule {
    /** Fairest: the slot whose lowest rank is highest. Everyone must be able to come. */
    MIN,
    /** Best overall: the highest sum of ranks, among the slots that suit all required people. */
    SUM,
    /** Most people: the slot that the most can come to. Only people marked required can rule one out. */
    ATTENDANCE,
    /** Yes, if need be, or no: the slot that the most can come to, and among those the one with the most yeses. Only people marked required can rule one out. */
    AVAILABILITY
}
