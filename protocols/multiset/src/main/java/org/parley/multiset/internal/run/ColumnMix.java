package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Parts;

/**
 * A large table, posted column by column and each in parts, so that nobody holds more than a column or two. A member's turn
 * only fixes its place in the order and the seed of its permutation, which it then applies to every column.
 */
final class ColumnMix implements Mix {
    private final PlanContext session;
    private final Party party;
    private final String step;
    private final List<Own> readers;
    private final int columns;
    private final long flagTerms;
    private final Parts parts;

    private List<Ciphertext> held = List.of();
    private String heldName = "";

    /** A flag is a sum of up to {@code flagTerms} terms. */
    ColumnMix(PlanContext session, String step, List<Own> readers, int columns, long flagTerms) {
        this.session = session;
        this.party = session.party;
        this.step = step;
        this.readers = readers;
        this.columns = columns;
        this.flagTerms = flagTerms;
        this.parts = session.layout.parts(readers.stream().mapToInt(Own::size).sum());
    }

    @Override
    public List<Runnable> offer(Own own, Offer rows) {
        return Cipher.flatten(Lists.tabulate(
                columns,
                column -> session.postInParts(
                        step("offer", column), offerParts(own, column), (from, to) -> rows.cells(column, from, to))));
    }

    @Override
    public List<Runnable> shuffle() {
        // Only a member who can go on takes a place, since all behind it then wait for it.
        Seed seed = new Seed(party.takeTurn(step + "/order", PlanContext.NO_NOTE, Codec.bytes(Seed.BYTES), before -> {
            readers.forEach(this::awaitOffer);
            return new Draft<>(new byte[0], Seed.random().bytes());
        }));
        List<Integer> order = order();
        int place = order.indexOf(party.index());
        Lazy<List<Integer>> permutation = new Lazy<>(() -> permutation(seed));
        return Cipher.flatten(Lists.tabulate(
                columns,
                column -> session.postInParts(step("shuffle", column), parts, (from, to) -> {
                    List<Ciphertext> before = place == 0 ? offered(column) : shuffledBy(order.get(place - 1), column);
                    List<Ciphertext> moved = Lists.map(permutation.get().subList(from, to), before::get);
                    return column == 0 ? session.cipher.blind(moved) : session.cipher.rerandomize(moved);
                })));
    }

    @Override
    public List<Ciphertext> column(int column) {
        party.gather(session.committee, step + "/order", PlanContext.NO_NOTE);
        return shuffledBy(order().get(session.committee.size() - 1), column);
    }

    @Override
    public int columnsOpenedTogether() {
        return 1;
    }

    private List<Integer> order() {
        return party.postedSoFar(step + "/order").stream()
                .filter(session.committee::contains)
                .collect(toList());
    }

    private void awaitOffer(Own reader) {
        Parts own = offerParts(reader, columns - 1);
        int last = own.number() - 1;
        party.receive(reader.party(), own.step(step("offer", columns - 1), last), session.cipher.codec(own.size(last)));
    }

    private List<Ciphertext> offered(int column) {
        return hold(
                step("offer", column),
                () -> Cipher.flatten(Lists.map(
                        readers,
                        reader -> session.receiveInParts(
                                reader.party(), step("offer", column), offerParts(reader, column)))));
    }

    private List<Ciphertext> shuffledBy(int member, int column) {
        return hold(member + "/" + column, () -> session.receiveInParts(member, step("shuffle", column), parts));
    }

    private List<Ciphertext> hold(String name, Supplier<List<Ciphertext>> fetch) {
        if (!name.equals(heldName)) {
            held = fetch.get();
            heldName = name;
        }
        return held;
    }

    /** Fisher and Yates's shuffle. */
    private List<Integer> permutation(Seed seed) {
        List<Integer> places = IntStream.range(0, parts.count()).boxed().collect(toList());
        List<BigInteger> draws = seed.bits(2 * Long.SIZE, places.size());
        for (int i = places.size() - 1; i > 0; i--) {
            Collections.swap(
                    places, i, draws.get(i).mod(BigInteger.valueOf(i + 1L)).intValue());
        }
        return places;
    }

    private Parts offerParts(Own reader, int column) {
        return session.layout.parts(reader.size(), 1, column == 0 ? flagTerms : 0);
    }

    private String step(String name, int column) {
        return step + "/" + name + "-" + column;
    }
}
