package org.parley.client.vault.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;

/** The folder in which what cannot be read is set aside. Each loss has a folder of its own, named for its kind. */
record DamagedFiles(StoreAccess store) {
    static final String WHOLE_VAULT = "vault";

    private static final String FOLDER = "damaged";
    /** The other kinds are rebuilt, or cost the user nothing. */
    private static final Set<String> WORTH_TELLING = Set.of("outbox", "drafts", "parted", "notices", WHOLE_VAULT);

    /** Moves those of the blobs or folders that exist, in this order. Call it inside the store's lock. */
    void setAside(String kind, List<String> names) {
        String folder = FOLDER + "/" + kind + "-" + Bytes.random(4).hex();
        names.stream().filter(store.blobs()::exists).forEach(name -> store.move(name, folder + "/" + name));
    }

    /** A sentence for each loss that the user should know of, until they delete its folder. */
    List<String> losses() {
        List<String> losses = new ArrayList<>();
        for (String name : store.list(FOLDER)) {
            String kind = name.substring(0, Math.max(0, name.lastIndexOf('-')));
            if (WORTH_TELLING.contains(kind)) {
                losses.add(Texts.get("vault.lost." + kind) + " "
                        + Texts.get("vault.set-aside", store.blobs().locationOf(FOLDER + "/" + name)));
            }
        }
        return losses;
    }
}
