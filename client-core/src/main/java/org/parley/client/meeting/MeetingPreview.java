package org.parley.client.meeting;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.client.account.Contact;

/**
 * A meeting's terms, as whoever holds its link can read them without an account. Each component means what it does in
 * {@link Meeting}. The organiser has signed all but {@code ended}.
 *
 * @param ended whether the relay has heard that the meeting is over; false says nothing
 */
public record MeetingPreview(
        String id,
        Contact organiser,
        Details details,
        List<Slot> slots,
        Method method,
        boolean allowsTies,
        boolean isRanked,
        boolean openToAnyone,
        Optional<Instant> deadline,
        String reveals,
        boolean ended) {
    public MeetingPreview {
        slots = List.copyOf(slots);
    }

    @Override
    public String toString() {
        return "MeetingPreview[" + id + "]";
    }
}
