package org.parley.l1.spi.host;

import java.time.Instant;
import org.parley.l1.internal.runtime.Host;

/** This machine's clock. */
public class SystemHost implements Host {
    @Override
    public long now() {
        return java.time.temporal.ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }
}
