package org.parley.client.account.spi;

import org.parley.wire.Refusal;

/** For work that can wait until the servers are back. */
public final class Offline {
    private Offline() {}

    /** Runs {@code work}, and returns false instead of throwing if a server cannot be reached. */
    public static boolean tolerating(Runnable work) {
        try {
            work.run();
            return true;
        } catch (Refusal e) {
            if (e.isTemporary()) {
                return false;
            }
            throw e;
        }
    }
}
