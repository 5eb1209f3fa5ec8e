package org.parley.tally.spi;

/**
 * How people's ranks for a slot make its score. A rank runs from 1 to the meeting's number of levels, which is the best,
 * and 0 means "can't come". A slot is ruled out if a required person can't come.
 */
public enum TallyRule {
    /** Fairest: the lowest rank that anyone gave. Everyone is required. */
    MIN,
    /** Best overall: the sum of all ranks. */
    SUM,
    /** Most people: how many can come. */
    ATTENDANCE,
    /** How many can come, and among equals how many say yes (rank 2) rather than if need be (rank 1). */
    AVAILABILITY
}
