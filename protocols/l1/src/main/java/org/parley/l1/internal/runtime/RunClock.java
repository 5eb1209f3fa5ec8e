package org.parley.l1.internal.runtime;

import java.nio.ByteBuffer;
import org.parley.api.Codec;

/**
 * Time as a program sees it, in microseconds. Each reading is kept in a note, so a replay sees the same times. When all
 * players can only wait, the clock for time-outs jumps ahead to the first of them.
 */
final class RunClock {
    private static final Codec<Long> MICROS = Codec.bytes(Long.BYTES)
            .map(
                    bytes -> ByteBuffer.wrap(bytes).getLong(),
                    micros -> ByteBuffer.allocate(Long.BYTES).putLong(micros).array());

    private final Notes notes;
    private final Host host;
    private long latest;
    private long skipped;

    RunClock(Notes notes, Host host) {
        this.notes = notes;
        this.host = host;
    }

    /** The real time, which never goes back. */
    long read() {
        latest = Math.max(latest, notes.keep(MICROS, host::now));
        return latest;
    }

    /** The time for time-outs, as of the latest reading. */
    long now() {
        return latest + skipped;
    }

    long deadlineIn(int millis) {
        return read() + skipped + 1000L * millis;
    }

    /** The real time at which a deadline passes, or so many milliseconds after the latest reading if that is later. */
    long realTimeOf(long deadline, int atLeastMillis) {
        return Math.max(deadline - skipped, latest + 1000L * atLeastMillis);
    }

    int millisUntil(long deadline) {
        return (int) Math.min(Packet.FOREVER - 1, Math.max(0, deadline - now() + 999) / 1000);
    }

    void skip(int millis) {
        skipped += 1000L * millis;
    }
}
