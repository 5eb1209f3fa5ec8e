package org.parley.wire.spi.log;

import java.util.List;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;

/**
 * Where a channel's run stands, as a member last reported it. It serves wake-ups and expiry; clients never rely on it.
 *
 * @param asOf the head that the member had read; a report for an earlier head does not replace a later one
 */
public record RunState(long asOf, String step, List<UserId> waitingFor, boolean ended) {
    public RunState {
        EntryHeader.checkKey(step);
        waitingFor = List.copyOf(waitingFor);
        if (asOf < 1 || waitingFor.size() > Limits.MEMBERS) {
            throw Refusal.malformed("a run's state is out of range");
        }
    }

    public Fields toFields() {
        return new Fields()
                .put("asOf", asOf)
                .put("step", step)
                .putAll("waitingFor", waitingFor, UserId::bytes)
                .put("ended", ended);
    }

    public static RunState from(Fields fields) {
        return new RunState(
                fields.number("asOf"),
                fields.text("step"),
                fields.list("waitingFor", Bytes.class, UserId::new),
                fields.flag("ended"));
    }
}
