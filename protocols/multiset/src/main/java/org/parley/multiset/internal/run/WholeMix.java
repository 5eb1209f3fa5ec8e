package org.parley.multiset.internal.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.internal.plan.Own;

/** A table that fits one message, row by row. */
final class WholeMix implements Mix {
    private final PlanContext session;
    private final String step;
    private final List<Own> readers;
    private final int columns;
    private final int rows;
    private final Lazy<List<List<Ciphertext>>> shuffled;

    WholeMix(PlanContext session, String step, List<Own> readers, int columns) {
        this.session = session;
        this.step = step;
        this.readers = readers;
        this.columns = columns;
        this.rows = readers.stream().mapToInt(Own::size).sum();
        this.shuffled = new Lazy<>(() -> session.party.stateAfter(session.committee, step + "/shuffle", table(rows)));
    }

    @Override
    public List<Runnable> offer(Own own, Offer offer) {
        return List.of(() -> session.party.post(
                step + "/offer",
                table(own.size()),
                () -> rowsOf(Lists.tabulate(columns, column -> offer.cells(column, 0, own.size())))));
    }

    @Override
    public List<Runnable> shuffle() {
        return List.of(() -> session.party.takeTurn(step + "/shuffle", table(rows), PlanContext.NO_NOTE, before -> {
            List<List<Ciphertext>> permuted = new ArrayList<>(before.orElseGet(this::offers));
            Collections.shuffle(permuted, PlaintextRing.RANDOM);
            List<List<Ciphertext>> mixed = new ArrayList<>(List.of(session.cipher.blind(column(permuted, 0))));
            mixed.addAll(Cipher.split(
                    session.cipher.rerandomize(
                            Cipher.flatten(Lists.tabulate(columns - 1, i -> column(permuted, i + 1)))),
                    columns - 1));
            return new Draft<>(rowsOf(mixed), new byte[0]);
        }));
    }

    @Override
    public List<Ciphertext> column(int column) {
        return column(shuffled.get(), column);
    }

    @Override
    public int columnsOpenedTogether() {
        return columns - 1;
    }

    private List<List<Ciphertext>> offers() {
        return Cipher.flatten(Lists.map(
                readers, reader -> session.party.receive(reader.party(), step + "/offer", table(reader.size()))));
    }

    private Codec<List<List<Ciphertext>>> table(int count) {
        return session.cipher.codec(columns).times(count);
    }

    private static List<List<Ciphertext>> rowsOf(List<List<Ciphertext>> columns) {
        return Lists.tabulate(columns.get(0).size(), row -> column(columns, row));
    }

    private static List<Ciphertext> column(List<List<Ciphertext>> table, int column) {
        return Lists.map(table, row -> row.get(column));
    }
}
