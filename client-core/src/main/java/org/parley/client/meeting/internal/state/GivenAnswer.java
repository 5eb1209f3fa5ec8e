package org.parley.client.meeting.internal.state;

import java.util.List;
import org.parley.client.meeting.Slot;

/** An answer in the log: the entry whose note holds it, and the slots that it was given for. */
public record GivenAnswer(EventOrigin origin, List<Slot> slots) {}
