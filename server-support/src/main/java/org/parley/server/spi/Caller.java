package org.parley.server.spi;

import org.parley.wire.Refusal;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.Push;

/** One connection, as a {@link Service} sees it. Safe to use from any thread. */
public interface Caller {
    /** The user's certificate that was shown; a {@link Refusal} if none was. */
    Certificate certificate();

    default Person person() {
        return certificate().person();
    }

    /** Where the connection comes from. */
    Origin origin();

    boolean isConnected();

    /** Never blocks. While the client lags, only the latest push about each channel or user is kept for it. */
    void push(Push push);
}
