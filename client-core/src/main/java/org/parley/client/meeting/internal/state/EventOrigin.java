package org.parley.client.meeting.internal.state;

import java.time.Instant;
import java.util.List;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * What the verified header of an entry says.
 *
 * @param time the relay's clock, which nobody has signed
 * @param sawAllBefore whether its sender had read all that stands before it
 * @param added those whom it adds to the channel
 */
public record EventOrigin(
        long sequence,
        String key,
        Instant time,
        Person sender,
        boolean sawAllBefore,
        List<Person> added,
        List<UserId> removed) {}
