package org.parley.client.channel.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;

/** What the user has sent while the relay may be away. An item stays in the vault until it has been dealt with. */
public final class Outbox {
    private final Vault vault;
    private final String folder;

    /** Each item carries the key that its entry will have, so sending it twice stores it once. */
    public record Item(String name, String key, Fields content) {}

    public Outbox(Vault vault, ChannelId channel, String subject) {
        this.vault = vault;
        this.folder = "outbox/" + channel + "/" + subject;
    }

    public Item add(String key, Fields content) {
        long last = vault.records(folder).stream()
                .mapToLong(name -> Long.parseLong(name.substring(0, name.indexOf('-'))))
                .max()
                .orElse(0);
        Item item = new Item(
                String.format(Locale.ROOT, "%09d-%s", last + 1, Bytes.random(4).hex()), key, content);
        vault.update(
                folder + "/" + item.name(),
                before -> new Fields().put("key", key).put("content", content));
        return item;
    }

    /** The items in the order they were added. */
    public List<Item> items() {
        List<Item> items = new ArrayList<>();
        for (String name : vault.records(folder)) {
            vault.record(folder + "/" + name)
                    .ifPresent(stored -> items.add(new Item(name, stored.text("key"), stored.fields("content"))));
        }
        return items;
    }

    public void remove(Item item) {
        vault.deleteIf(folder + "/" + item.name(), stored -> true);
    }
}
