package org.parley.multiset.internal.run;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.internal.plan.Level.Stage;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Poly;

/**
 * Posts this party's part of a stage, and fetches polynomials that are finished. It keeps what it has fetched, so each
 * step makes its own.
 */
final class Polynomials {
    private final PlanContext session;

    /** By bin. */
    private final IdentityHashMap<Poly, Map<Integer, List<Ciphertext>>> fetched = new IdentityHashMap<>();

    Polynomials(PlanContext session) {
        this.session = session;
    }

    /** The steps in which this party contributes to a stage. A message holds a run of bins, and in each all the stage's polynomials. */
    static List<Runnable> contribute(PlanContext session, Stage stage) {
        String step = session.step(stage.step());
        if (stage.polys().get(0) instanceof Poly.Product product) {
            Own factor = product.factors().get(stage.senders().indexOf(session.party.index()));
            return new Product(session, step, product.degree()).multiplyIn(roots(session, factor), (from, to) -> {
                Polynomials sources = new Polynomials(session);
                return product.base()
                        .map(base -> Lists.tabulate(to - from, i -> sources.fetch(base, from + i)))
                        .orElse(List.of());
            });
        }
        Parts bins = session.layout.binParts(stage.coefficients());
        int width = Math.toIntExact(stage.coefficients());
        Parts parts = new Parts(bins.count() * width, Math.min(bins.count(), bins.each()) * width);
        if (stage.polys().get(0) instanceof Poly.Encrypted) {
            List<Supplier<List<List<ElementCopy>>>> sets =
                    Lists.map(stage.polys(), poly -> roots(session, ((Poly.Encrypted) poly).own()));
            return session.postInParts(step, parts, (from, to) -> {
                List<BigInteger> coefficients = new ArrayList<>();
                IntStream.range(from / width, to / width)
                        .forEach(bin -> sets.forEach(set ->
                                coefficients.addAll(session.polynomial(set.get().get(bin)))));
                return session.cipher.encrypt(coefficients);
            });
        }
        return session.postInParts(step, parts, (from, to) -> {
            Polynomials sources = new Polynomials(session);
            List<Ciphertext> coefficients = new ArrayList<>();
            IntStream.range(from / width, to / width)
                    .forEach(bin -> stage.polys()
                            .forEach(poly -> coefficients.addAll(sources.shareOf((Poly.Mixture) poly, bin))));
            return session.cipher.rerandomize(coefficients);
        });
    }

    private static Supplier<List<List<ElementCopy>>> roots(PlanContext session, Own own) {
        return new Lazy<>(() -> session.bins.padded(session.slots(own), session.layout.capacity(own.bounds())));
    }

    private List<Ciphertext> shareOf(Poly.Mixture mixture, int bin) {
        int randomDegree = mixture.degree() / 2;
        List<EncryptedPolynomial> summands = new ArrayList<>();
        for (Poly.Reduction operand : mixture.operands()) {
            EncryptedPolynomial f = new EncryptedPolynomial(session.cipher, session.ring, fetch(operand.of(), bin));
            summands.add(
                    session.schedule.settings().literal()
                            ? f.reduce(operand.by(), randomDegree)
                            : f.reduceInOneProduct(operand.by(), randomDegree));
        }
        return EncryptedPolynomial.add(summands).coefficients();
    }

    /** Waits for a polynomial's coefficients in one bin. */
    List<Ciphertext> fetch(Poly poly, int bin) {
        if (!binsOf(poly).containsKey(bin)) {
            Stage stage = requireNonNull(session.schedule.homes().get(poly));
            String step = session.step(stage.step());
            Parts parts = session.layout.binParts(stage.coefficients());
            int part = bin / parts.each();
            List<List<Ciphertext>> bins = poly instanceof Poly.Product
                    ? new Product(session, step, poly.degree()).finished(stage.senders(), part)
                    : Cipher.split(
                            session.gatherSum(
                                    stage.senders(), parts.step(step, part), parts.size(part) * stage.coefficients()),
                            parts.size(part));
            for (int i = 0; i < bins.size(); i++) {
                int from = 0;
                for (Poly sibling : stage.polys()) {
                    binsOf(sibling).put(parts.from(part) + i, bins.get(i).subList(from, from + sibling.degree() + 1));
                    from += sibling.degree() + 1;
                }
            }
        }
        return requireNonNull(binsOf(poly).get(bin));
    }

    private Map<Integer, List<Ciphertext>> binsOf(Poly poly) {
        return fetched.computeIfAbsent(poly, unseen -> new HashMap<>());
    }
}
