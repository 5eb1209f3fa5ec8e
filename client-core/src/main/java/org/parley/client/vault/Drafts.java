package org.parley.client.vault;

import java.util.List;
import java.util.Map;

/** What the user has typed but not sent, kept encrypted on this device. A front end chooses the names and the lines. */
public interface Drafts {
    Map<String, List<String>> load();

    /** Replaces all drafts. */
    void save(Map<String, List<String>> drafts);
}
