package org.parley.client.meeting.internal.state;

import java.util.List;
import java.util.Set;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.UserId;

/**
 * An answer in the log: the entry whose note holds it, and the slots that it was given for.
 *
 * @param guards for a guest, the keyholders whom they were shown; none for a keyholder
 */
public record GivenAnswer(EventOrigin origin, List<Slot> slots, Set<UserId> guards) {}
