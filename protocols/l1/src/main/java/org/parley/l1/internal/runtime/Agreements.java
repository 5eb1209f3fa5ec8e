package org.parley.l1.internal.runtime;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Public values that two players must both have. Each tells the other, and nobody waits: the value travels ahead of
 * whatever is computed from it, so a difference is found before any result.
 */
final class Agreements {
    private static final class Claim {
        final byte[] value;
        /** Made at the call, so that its stack names the place in the program. */
        final IllegalArgumentException objection;

        Claim(byte[] value, String complaint) {
            this.value = value;
            this.objection = new IllegalArgumentException(complaint);
        }
    }

    private final Rounds rounds;
    private final Map<String, Claim> unconfirmed = new LinkedHashMap<>();

    Agreements(Rounds rounds) {
        this.rounds = rounds;
    }

    /** Both players use the same {@code name}. */
    void claim(int partner, String name, byte[] value, String complaint) {
        rounds.attach(partner, new Packet.Message(name, value));
        if (!rounds.has(name)) {
            unconfirmed.put(name, new Claim(value, complaint));
        } else if (!Arrays.equals(value, rounds.take(name).message().value)) {
            throw new IllegalArgumentException(complaint);
        }
    }

    /** Compares what has arrived since. */
    Optional<Throwable> firstBroken() {
        for (Iterator<Map.Entry<String, Claim>> open = unconfirmed.entrySet().iterator(); open.hasNext(); ) {
            Map.Entry<String, Claim> claim = open.next();
            if (rounds.has(claim.getKey())) {
                if (!Arrays.equals(
                        claim.getValue().value, rounds.take(claim.getKey()).message().value)) {
                    return Optional.of(claim.getValue().objection);
                }
                open.remove();
            }
        }
        return Optional.empty();
    }
}
