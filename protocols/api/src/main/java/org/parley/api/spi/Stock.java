package org.parley.api.spi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;

/**
 * Deposits and withdrawals between two parties.
 *
 * <p>To withdraw, the party with the lower number reserves items and posts its claim. The other checks the claim against
 * its own view of the lots' logs, and accepts or declines it. Nobody uses an item before that, so one party's stale view
 * cannot cause a reuse. Both copy their items into notes, so the run resumes even if a lot has gone by then.
 */
public final class Stock<T> {
    /** What the name of a deposit's step starts with; the kind and a slash follow. */
    public static final String PREFIX = "stock/";

    private static final int MAX_LOTS = 1000;
    private static final Codec<Integer> NUMBER = Codec.integer(0, Integer.MAX_VALUE);
    private static final Codec<ByteBuffer> LOT_ID = Codec.bytes(Lot.ID_BYTES).map(ByteBuffer::wrap, ByteBuffer::array);
    private static final Codec<List<Claim>> CLAIMS = counted(
            Codec.of(
                    (claim, out) -> {
                        LOT_ID.write(claim.lot(), out);
                        NUMBER.write(claim.span().from(), out);
                        NUMBER.write(claim.span().count(), out);
                    },
                    in -> new Claim(LOT_ID.read(in), new Lot.Span(NUMBER.read(in), NUMBER.read(in)))),
            MAX_LOTS);
    private static final Codec<Boolean> VERDICT = Codec.integer(0, 1).map(bit -> bit == 1, yes -> yes ? 1 : 0);

    private record Claim(ByteBuffer lot, Lot.Span span) {}

    private final Party party;
    private final RunLog board;
    private final int partner;
    private final String kind;
    private final Codec<T> item;

    Stock(Party party, RunLog board, int partner, String kind, Codec<T> item) {
        if (partner == party.index() || !kind.matches("[A-Za-z0-9._-]+")) {
            throw new IllegalArgumentException("Stock is kept with another party, under a kind without a slash.");
        }
        this.party = party;
        this.board = board;
        this.partner = partner;
        this.kind = kind;
        this.item = item;
    }

    void deposit(String step, Supplier<List<T>> compute) {
        String name = PREFIX + kind + "/" + step;
        Codec<List<T>> all = Codec.of((items, out) -> items.forEach(each -> item.write(each, out)), in -> {
            List<T> items = new ArrayList<>();
            while (in.hasRemaining()) {
                items.add(item.read(in));
            }
            return items;
        });
        List<T> items = party.post(name, Lot.Receipt.CODEC, all, () -> {
            List<T> made = compute.get();
            return new Draft<>(new Lot.Receipt(partner, made.size()), made);
        });
        if (!party.receive(partner, name, Lot.Receipt.CODEC).equals(new Lot.Receipt(party.index(), items.size()))) {
            throw new ProtocolFault(partner, "deposited something else in step " + name + ".");
        }
    }

    List<T> withdraw(String step, int count) {
        String claim = step + "/claim";
        String verdict = step + "/accept";
        Codec<List<T>> note = counted(item, count);
        if (party.index() < partner) {
            List<T> items = party.post(claim, CLAIMS, note, () -> reserve(step, count));
            return !items.isEmpty() && party.receive(partner, verdict, VERDICT) ? items : List.of();
        }
        List<Claim> claims = party.receive(partner, claim, CLAIMS);
        return claims.isEmpty() ? List.of() : party.post(verdict, VERDICT, note, () -> confirm(step, claims, count));
    }

    private Draft<List<Claim>, List<T>> reserve(String step, int count) {
        board.beforeHeavyWork();
        List<Claim> claims = new ArrayList<>();
        List<T> items = new ArrayList<>();
        for (Lot lot : board.lots(partner, kind)) {
            int missing = count - items.size();
            if (missing > 0 && claims.size() < MAX_LOTS) {
                lot.reserve(step, missing).ifPresent(reserved -> {
                    Lot.Span span = new Lot.Span(reserved.from(), Math.min(missing, reserved.count()));
                    claims.add(new Claim(ByteBuffer.wrap(lot.id()), span));
                    items.addAll(item.times(span.count()).decode(lot.read(span)));
                });
            }
        }
        return new Draft<>(claims, items);
    }

    private Draft<Boolean, List<T>> confirm(String step, List<Claim> claims, int count) {
        board.beforeHeavyWork();
        Map<ByteBuffer, Lot> unclaimed = new HashMap<>();
        board.lots(partner, kind).forEach(lot -> unclaimed.put(ByteBuffer.wrap(lot.id()), lot));
        List<T> items = new ArrayList<>();
        for (Claim claim : claims) {
            Lot lot = unclaimed.remove(claim.lot());
            Lot.Span span = claim.span();
            if (lot == null
                    || span.count() > count - items.size()
                    || !lot.reservedByPartner(step)
                            .filter(reserved -> reserved.from() == span.from() && reserved.count() >= span.count())
                            .isPresent()) {
                return new Draft<>(false, List.of());
            }
            items.addAll(item.times(span.count()).decode(lot.read(span)));
        }
        return new Draft<>(true, items);
    }

    private static <V> Codec<List<V>> counted(Codec<V> each, int most) {
        Codec<Integer> length = Codec.integer(0, most);
        return Codec.of(
                (values, out) -> {
                    length.write(values.size(), out);
                    each.times(values.size()).write(values, out);
                },
                in -> each.times(length.read(in)).read(in));
    }
}
