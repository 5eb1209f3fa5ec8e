package org.parley.arithmetic;

/** What the two-party suite offers beyond {@link Arithmetic}. Shares are the low 32 or 64 bits of a {@code long}. */
public interface TwoPartyArithmetic extends Arithmetic {
    /** The same numbers under fresh shares, which say nothing of how they were computed. */
    Secrets reshare(Secrets secrets);

    /** The element-wise products by Paillier encryption alone. It costs as much as making the triples would. */
    Secrets multiplyDirectly(Secrets left, Secrets right);

    /** Makes triples for later runs of the same two computing people. {@link #prepare} uses those before it makes any. */
    void stockUp(int triples);

    /** This party's additive shares. A party that does not compute has zeros. */
    long[] shares(Secrets secrets);

    /** The sums of the two computing parties' arguments. For any other party only the length counts. */
    Secrets fromShares(long[] shares);
}
