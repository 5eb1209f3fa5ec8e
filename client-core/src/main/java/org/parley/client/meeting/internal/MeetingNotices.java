package org.parley.client.meeting.internal;

import java.util.Optional;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;

/** What this device has to tell its user about an answer that was not counted. */
public record MeetingNotices(Vault vault, ChannelId meeting) {
    public void leave(String text) {
        vault.update(name(), before -> new Fields().put("text", text));
    }

    Optional<String> latest() {
        return vault.record(name()).map(stored -> stored.text("text"));
    }

    void clear() {
        vault.deleteIf(name(), stored -> true);
    }

    private String name() {
        return "notices/" + meeting;
    }
}
