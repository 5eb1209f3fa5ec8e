package org.parley.client.meeting.internal;

import java.util.List;
import java.util.Optional;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Fields;

/** The slots that this user was last shown, by whose numbers they name one. */
record SeenSlots(MeetingLog log, Vault vault) {
    void mark(List<Slot> shown) {
        if (!latest().equals(shown)) {
            vault.tryUpdate(name(), before -> new Fields().putAll("slots", shown, MeetingFormats::slot));
        }
    }

    /** As last marked, or as they were when the user joined. */
    List<Slot> latest() {
        return vault.record(name())
                .map(MeetingFormats::slots)
                .orElseGet(() -> Optional.ofNullable(log.state()
                                .members()
                                .arrivals()
                                .get(log.channel().me()))
                        .map(MeetingMembers.Arrival::slots)
                        .orElseGet(log.state()::slots));
    }

    /** Refuses a number that stood for another slot when the user last looked. */
    Slot numbered(int number) {
        List<Slot> slots = log.state().schedule().shownSlots();
        List<Slot> seen = latest();
        Texts.require(number >= 1 && number <= slots.size(), "slot.number", slots.size(), number);
        Texts.require(
                number > seen.size()
                        || seen.get(number - 1)
                                .start()
                                .equals(slots.get(number - 1).start()),
                "slot.stale",
                number);
        return slots.get(number - 1);
    }

    private String name() {
        return "seen/" + log.channel().id();
    }
}
