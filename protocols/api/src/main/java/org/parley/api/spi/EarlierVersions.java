package org.parley.api.spi;

import java.util.Optional;
import org.parley.api.Protocol;

/** A protocol that knows what to do with stored runs of its earlier versions. Without this, such runs wait for their version. */
public interface EarlierVersions {
    /** What plays, or at least reads and ends, a run of that version. */
    Optional<Protocol<?>> earlier(int version);
}
