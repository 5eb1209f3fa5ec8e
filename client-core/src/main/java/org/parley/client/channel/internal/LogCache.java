package org.parley.client.channel.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.log.Entry;

/** A channel's verified entries and fetched chunks, kept in the vault so that a visit downloads only what is new. */
final class LogCache {
    static final String FOLDER = "channels";

    private static final int PAGE = 32;

    private final Vault vault;
    private final String folder;

    LogCache(Vault vault, ChannelId channel) {
        this.vault = vault;
        this.folder = FOLDER + "/" + channel + "/";
    }

    /** A prefix of the log. Two processes may each write a page, so reading stops at the first that is not full. */
    List<Entry> load() {
        List<Entry> entries = new ArrayList<>();
        for (int page = 0; entries.size() == page * PAGE; page++) {
            vault.cached(folder + "log/" + page)
                    .ifPresent(
                            bytes -> entries.addAll(Fields.decode(bytes).list("entries", Fields.class, Entry::from)));
        }
        return entries;
    }

    /** Stores {@code posts}, of which the first {@code stored} are there already. */
    void save(List<Post> posts, int stored) {
        for (int page = stored / PAGE; stored < posts.size() && page * PAGE < posts.size(); page++) {
            List<Post> content = posts.subList(page * PAGE, Math.min(posts.size(), (page + 1) * PAGE));
            vault.cache(
                    folder + "log/" + page,
                    new Fields()
                            .putAll("entries", content, post -> post.entry().toFields())
                            .encode());
        }
    }

    Optional<Bytes> reported() {
        return vault.cached(folder + "reported");
    }

    void saveReported(Bytes state) {
        vault.cache(folder + "reported", state);
    }

    Optional<Bytes> chunk(Bytes digest) {
        return vault.cached(folder + "chunks/" + digest.hex());
    }

    void saveChunk(Bytes digest, Bytes content) {
        vault.cache(folder + "chunks/" + digest.hex(), content);
    }
}
