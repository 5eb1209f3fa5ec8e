package org.parley.l1.internal.runtime;

import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.api.Party;

/** Fixes values that no seed determines, such as keys and clock readings, so that a replay finds them again. */
final class Notes {
    /** Carries what a step threw, as when the relay is away, past the program. It is for the engine to handle. */
    static final class Interrupted extends RuntimeException {
        final RuntimeException reason;

        Interrupted(RuntimeException reason) {
            super(reason);
            this.reason = reason;
        }
    }

    private final Party party;
    private int count;

    Notes(Party party) {
        this.party = party;
    }

    <T> T keep(Codec<T> codec, Supplier<T> compute) {
        return keep("note/" + ++count, codec, compute);
    }

    <T> T keep(String step, Codec<T> codec, Supplier<T> compute) {
        try {
            return party.keep(step, codec, compute);
        } catch (RuntimeException e) {
            throw new Interrupted(e);
        }
    }
}
