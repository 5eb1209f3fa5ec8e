package org.parley.client.recovery.internal;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.parley.client.channel.internal.Log;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.log.Entry;

/** The logs that a channel has given up for the relay's, by generation. They are records, since nobody can fetch them again. */
final class LostBranches {
    private final Vault vault;
    private final String folder;
    private volatile boolean knownEmpty;

    LostBranches(Vault vault, ChannelId channel) {
        this.vault = vault;
        this.folder = "parted/" + channel;
    }

    void keep(long generation, Log log) {
        knownEmpty = false;
        // Another process may have kept more of the same branch.
        vault.update(
                folder + "/" + generation,
                before -> before.filter(kept -> kept.number("head") >= log.head())
                        .orElseGet(() -> new Fields()
                                .put("head", log.head())
                                .putAll(
                                        "entries",
                                        log.posts(),
                                        post -> post.entry().toFields().encode())));
    }

    SortedMap<Long, List<Entry>> all() {
        SortedMap<Long, List<Entry>> all = new TreeMap<>();
        if (!knownEmpty) {
            for (String name : vault.records(folder)) {
                vault.record(folder + "/" + name)
                        .ifPresent(kept -> all.put(
                                Long.valueOf(name),
                                kept.list("entries", Bytes.class, entry -> Entry.from(Fields.decode(entry)))));
            }
            knownEmpty = all.isEmpty();
        }
        return all;
    }

    void forget(long generation) {
        vault.deleteIf(folder + "/" + generation, kept -> true);
    }
}
