package org.parley.client.run.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.api.spi.Lot;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/**
 * Which items of a lot this device has handed to a run, and for which reservation. It is a record, because the log that
 * says the same is only cached, and a relay may have dropped its end.
 */
final class UsedItems {
    private static final String VOID = "void";

    private final Vault vault;
    private final String name;

    UsedItems(Vault vault, Bytes lot) {
        this.vault = vault;
        this.name = "used/" + lot.hex();
    }

    /** Whether the log has contradicted this device, or this device no longer knows what it used. */
    boolean voidsLot() {
        return vault.isDamaged(name)
                || vault.record(name).filter(used -> used.flag(VOID)).isPresent();
    }

    /** Durably notes a span before its items are read. False, and the lot is void, if any of them served otherwise. */
    boolean use(String reservation, Lot.Span span) {
        return !vault.update(name, before -> with(before.orElseGet(Fields::new), reservation, span))
                .flag(VOID);
    }

    private static Fields with(Fields used, String reservation, Lot.Span span) {
        List<Fields> uses = new ArrayList<>(used.list("uses", Fields.class, use -> use));
        Optional<Fields> overlapping = uses.stream()
                .filter(use -> use.number("from") < span.from() + span.count()
                        && span.from() < use.number("from") + use.number("count"))
                .findFirst();
        if (!overlapping.isPresent()) {
            uses.add(new Fields()
                    .put("for", reservation)
                    .put("from", span.from())
                    .put("count", span.count()));
            return used.putAll("uses", uses, use -> use);
        }
        Fields earlier = overlapping.get();
        boolean repeated = earlier.text("for").equals(reservation)
                && earlier.number("from") == span.from()
                && earlier.number("count") == span.count();
        return repeated ? used : used.put(VOID, true);
    }
}
