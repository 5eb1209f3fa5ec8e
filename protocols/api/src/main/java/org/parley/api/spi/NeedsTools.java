package org.parley.api.spi;

import java.util.Optional;

/** A protocol that needs more of a device than its own jar. Where that is missing, its runs wait. */
public interface NeedsTools {
    /** Why this device cannot play the protocol, if it cannot. */
    Optional<String> obstacle();
}
