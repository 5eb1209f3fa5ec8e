package org.parley.server.internal;

import org.parley.wire.Refusal;
import org.parley.wire.internal.pki.Person;
import org.parley.wire.internal.rpc.Push;

/** One connection, as a {@link Service} sees it. Safe to use from any thread. */
public interface Caller {
    /** The user whose certificate was shown; a {@link Refusal} if none was. */
    Person person();

    boolean isConnected();

    /** Never blocks. While the client lags, only the latest push about each channel or user is kept for it. */
    void push(Push push);
}
