package org.parley.client.vault.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.parley.client.vault.Drafts;
import org.parley.wire.spi.Fields;

/** {@link Drafts} as one record. */
public record VaultDrafts(Vault vault) implements Drafts {
    private static final String RECORD = "drafts";

    @Override
    public Map<String, List<String>> load() {
        Map<String, List<String>> drafts = new HashMap<>();
        vault.record(RECORD)
                .ifPresent(stored -> stored.names()
                        .forEach(name -> drafts.put(name, stored.list(name, String.class, line -> line))));
        return drafts;
    }

    @Override
    public void save(Map<String, List<String>> drafts) {
        Fields stored = new Fields();
        drafts.forEach((name, lines) -> stored.putAll(name, lines, line -> line));
        vault.update(RECORD, before -> stored);
    }
}
