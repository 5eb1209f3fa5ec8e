package org.parley.client.channel.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.log.Entry;

/** A channel's verified entries and fetched chunks, kept in the vault so that a visit downloads only what is new. */
final class LogCache {
    static final String FOLDER = "channels";

    private static final int PAGE = 32;

    private final Vault vault;
    private final String folder;

    /** A prefix of the log, as the relay had it in that generation. */
    record Prefix(List<Entry> entries, long generation) {}

    LogCache(Vault vault, ChannelId channel) {
        this.vault = vault;
        this.folder = FOLDER + "/" + channel + "/";
    }

    /** Two processes may each write a page, so reading stops after the first that is not full, or at another generation. */
    Prefix load() {
        List<Entry> entries = new ArrayList<>();
        long generation = Fetcher.UNKNOWN;
        for (int number = 0; entries.size() == number * PAGE; number++) {
            Optional<Fields> page = vault.cached(folder + "log/" + number).map(Fields::decode);
            if (page.isPresent() && (number == 0 || page.get().number("generation") == generation)) {
                generation = page.get().number("generation");
                entries.addAll(page.get().list("entries", Fields.class, Entry::from));
            }
        }
        return new Prefix(entries, generation);
    }

    /** Stores {@code posts}, of which the first {@code stored} are there already. */
    void save(List<VerifiedEntry> posts, int stored, long generation) {
        for (int page = stored / PAGE; stored < posts.size() && page * PAGE < posts.size(); page++) {
            List<VerifiedEntry> content = posts.subList(page * PAGE, Math.min(posts.size(), (page + 1) * PAGE));
            vault.cache(
                    folder + "log/" + page,
                    new Fields()
                            .put("generation", generation)
                            .putAll("entries", content, post -> post.entry().toFields())
                            .encode());
        }
    }

    /** The state that this device last reported. */
    Optional<Bytes> reported() {
        return vault.cached(folder + "reported");
    }

    void saveReported(Bytes state) {
        vault.cache(folder + "reported", state);
    }

    boolean hasExpired() {
        return vault.isCached(folder + "expired");
    }

    void markExpired() {
        vault.cache(folder + "expired", Bytes.EMPTY);
    }

    Optional<Bytes> chunk(Bytes digest) {
        return vault.cached(folder + "chunks/" + digest.hex());
    }

    boolean hasChunk(Bytes digest) {
        return vault.isCached(folder + "chunks/" + digest.hex());
    }

    void saveChunk(Bytes digest, Bytes content) {
        vault.cache(folder + "chunks/" + digest.hex(), content);
    }
}
