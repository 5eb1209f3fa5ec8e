package org.parley.client.channel.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.pki.Person;

/** An entry whose signature, place in the log and sender's membership have been checked. */
public record VerifiedEntry(Entry entry, Person sender) {
    public long sequence() {
        return entry.sequence();
    }

    /** The relay's clock, which nobody has signed. */
    public Instant time() {
        return entry.time();
    }

    public String key() {
        return entry.header().key();
    }

    public Optional<Change> change() {
        return entry.header().change();
    }

    /** Those whom it adds to the channel. */
    public List<UserId> added() {
        return change().map(change -> change.added(sender.id())).orElse(List.of());
    }

    /** Whether its sender had read all that stands before it, as with every conditional append. */
    public boolean sawAllBefore() {
        return entry.header().seen() == entry.sequence() - 1;
    }
}
