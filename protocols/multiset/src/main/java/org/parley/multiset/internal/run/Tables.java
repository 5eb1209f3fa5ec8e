package org.parley.multiset.internal.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.api.Codec;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.spi.Seed;
import org.parley.multiset.internal.plan.LookupTable;
import org.parley.multiset.internal.plan.Parts;

/** Posts this party's tables, and adds up other parties'. */
final class Tables {
    private Tables() {}

    /** The steps that post a table. Its plaintext follows from the input, the salt and a kept seed, so its parts fit together after a restart. */
    static List<Runnable> post(PlanContext session, LookupTable table) {
        String step = session.step("table-seed");
        byte[] kept = session.party.once(
                step,
                byte[].class,
                () -> session.party.keep(
                        step, Codec.bytes(Seed.BYTES), () -> Seed.random().bytes()));
        Seed seed = new Seed(kept).derive(table.step(), 0);
        Lazy<List<BigInteger>> cells = new Lazy<>(() -> {
            KeyValueStore store = session.store(table.shape());
            List<ElementCopy> slots = session.slots(table.own());
            byte[] secret = seed.derive("padding", 0).bytes();
            return store.solve(
                    session.cipher.each(slots.size(), i -> store.row(slots.get(i), secret, i)),
                    seed.derive("cells", 0));
        });
        return session.postInParts(
                session.step(table.step()),
                parts(session, table),
                (from, to) -> session.cipher.encrypt(cells.get().subList(from, to)));
    }

    /** Waits for tables of one shape. In their sum, a key of all of them adds up to its value that many times. */
    static List<Ciphertext> sum(PlanContext session, List<LookupTable> tables) {
        Parts parts = parts(session, tables.get(0));
        List<Ciphertext> cells = new ArrayList<>();
        for (int part = 0; part < parts.number(); part++) {
            List<Ciphertext> sum = List.of();
            for (LookupTable table : tables) {
                List<Ciphertext> next = session.party.receive(
                        table.own().party(),
                        parts.step(session.step(table.step()), part),
                        session.cipher.codec(parts.size(part)));
                sum = sum.isEmpty() ? next : session.cipher.add(List.of(sum, next));
            }
            cells.addAll(sum);
        }
        return cells;
    }

    private static Parts parts(PlanContext session, LookupTable table) {
        return session.layout.parts(table.shape().cells());
    }
}
