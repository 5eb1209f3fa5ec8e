package org.parley.multiset.internal.run;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.internal.plan.Parts;

/**
 * A union in the making: parties take turns to multiply their polynomials in, bin by bin. A message holds the product so
 * far in each bin of one part, whose degree depends on who has had their turn, which is public.
 */
final class Product {
    /** The product is all that a turn leaves. Release 1.0.0 kept more with some, which is skipped. */
    private static final Codec<Boolean> NO_NOTE = Codec.of((none, out) -> {}, in -> {
        in.get(new byte[in.remaining()]);
        return true;
    });

    private final PlanContext session;
    private final String step;
    private final int degree;
    private final Parts parts;

    Product(PlanContext session, String step, int finalDegree) {
        this.session = session;
        this.step = step;
        this.degree = finalDegree;
        this.parts = session.layout.binParts(finalDegree + 1L);
    }

    /**
     * This party's turns.
     *
     * @param roots the factor's roots in each bin
     * @param start for whoever is first: what the product starts as in some bins, or nothing
     */
    List<Runnable> multiplyIn(Supplier<List<List<ElementCopy>>> roots, Cipher.Slice<List<Ciphertext>> start) {
        return Lists.tabulate(
                parts.number(),
                part -> () -> session.party.takeTurn(parts.step(step, part), codec(part), NO_NOTE, soFar -> {
                    List<List<Ciphertext>> before =
                            soFar.orElseGet(() -> start.compute(parts.from(part), parts.to(part)));
                    List<List<BigInteger>> factors =
                            Lists.map(roots.get().subList(parts.from(part), parts.to(part)), session::polynomial);
                    Cipher cipher = session.cipher;
                    List<Ciphertext> after = before.isEmpty()
                            ? cipher.encrypt(Cipher.flatten(factors))
                            : cipher.rerandomize(Cipher.flatten(Lists.tabulate(
                                    factors.size(),
                                    bin -> new EncryptedPolynomial(cipher, session.ring, before.get(bin))
                                            .multiply(factors.get(bin))
                                            .coefficients())));
                    return new Draft<>(Cipher.split(after, parts.size(part)), true);
                }));
    }

    /** Waits for the whole product in each bin of a part. */
    List<List<Ciphertext>> finished(List<Integer> takers, int part) {
        return session.party.stateAfter(
                takers,
                parts.step(step, part),
                codec(part)
                        .map(
                                bins -> {
                                    if (bins.get(0).size() != degree + 1) {
                                        throw new IllegalArgumentException("the finished union lacks a factor");
                                    }
                                    return bins;
                                },
                                bins -> bins));
    }

    /** Once this party has had its turns: the product that it found in each bin, which is 1 where it was first. */
    List<List<Ciphertext>> beforeOwnTurn() {
        List<Ciphertext> one = session.cipher.encrypt(List.of(ONE));
        return Cipher.flatten(Lists.tabulate(parts.number(), part -> {
            List<Integer> order = session.party.postedSoFar(parts.step(step, part));
            int place = order.indexOf(session.party.index());
            return place == 0
                    ? Collections.nCopies(parts.size(part), one)
                    : session.party.receive(order.get(place - 1), parts.step(step, part), codec(part));
        }));
    }

    private Codec<List<List<Ciphertext>>> codec(int part) {
        Codec<Integer> length = Codec.integer(1, degree + 1);
        return Codec.of(
                (bins, out) -> {
                    length.write(bins.get(0).size(), out);
                    session.cipher
                            .codec(bins.get(0).size())
                            .times(parts.size(part))
                            .write(bins, out);
                },
                in -> session.cipher
                        .codec(length.read(in))
                        .times(parts.size(part))
                        .read(in));
    }
}
