package org.parley.multiset.internal.plan;

/** The kinds of work in a level, in the order in which a party does them. */
public enum WorkKind {
    ENCRYPT,
    COMBINE,
    PROBE,
    BLIND,
    /** Making decryption shares. */
    SHARE,
    /** Checking them, and testing elements against what they open. */
    READ,
    OFFER,
    SHUFFLE,
    OPEN
}
