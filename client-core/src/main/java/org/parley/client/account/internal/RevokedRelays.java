package org.parley.client.account.internal;

import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.RelayId;

/** The relays that this device has heard are revoked. It forgets none, even if a restored keyserver does. */
final class RevokedRelays {
    /** How often the keyserver is asked at most. Each time it sees this device's network address. */
    private static final Duration REFRESH = Duration.ofMinutes(15);

    private static final String RECORD = "revoked-relays";
    private static final String ASKED = "revoked-relays-asked";

    private final Vault vault;
    private final Clock clock;
    private final Supplier<List<RelayId>> keyserver;
    private final Set<RelayId> known = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private long asked;

    RevokedRelays(Vault vault, Clock clock, Supplier<List<RelayId>> keyserver) {
        this.vault = vault;
        this.clock = clock;
        this.keyserver = keyserver;
    }

    /** Does not block. */
    boolean includes(Certificate server) {
        return known.contains(RelayId.of(server));
    }

    /** Asks the keyserver if that is due, and tells whether another relay has been revoked. */
    synchronized boolean refresh() {
        int before = known.size();
        vault.record(RECORD).ifPresent(this::learn);
        long now = clock.millis();
        vault.cached(ASKED)
                .ifPresent(
                        stored -> asked = Math.max(asked, Fields.decode(stored).number("at")));
        // A time that lies ahead means that the clock was put back.
        if (asked > now || now - asked >= REFRESH.toMillis()) {
            asked = now;
            try {
                if (known.addAll(keyserver.get())) {
                    vault.tryUpdate(RECORD, stored -> {
                        stored.ifPresent(this::learn);
                        return new Fields().putAll("relays", known, RelayId::bytes);
                    });
                }
            } catch (Refusal e) {
                // Relays serve while the keyserver is away.
            }
            vault.cache(ASKED, new Fields().put("at", now).encode());
        }
        return known.size() > before;
    }

    private void learn(Fields stored) {
        known.addAll(stored.list("relays", Bytes.class, RelayId::new));
    }
}
