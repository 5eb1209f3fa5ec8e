package org.parley.api;

import java.util.List;

/** Deals threshold keys in the {@link Simulator}, as the keyserver does for real runs. */
@FunctionalInterface
public interface Dealer {
    /** One encoded share for each party, in order, of a fresh key that any {@code threshold} shares can use. */
    List<byte[]> deal(String cryptosystem, int keyBits, int parties, int threshold);
}
