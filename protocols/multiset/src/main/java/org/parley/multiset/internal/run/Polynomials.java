package org.parley.multiset.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.crypto.Ciphertext;
import org.parley.multiset.internal.plan.Level.Stage;
import org.parley.multiset.internal.plan.Own;
import org.parley.multiset.internal.plan.Poly;

/**
 * Posts this party's part of a stage, and fetches polynomials that are finished. It keeps what it has fetched, so each
 * step makes its own.
 */
final class Polynomials {
    private final PlanContext session;
    private final Party party;
    private final Cipher cipher;
    private final IdentityHashMap<Poly, List<Ciphertext>> fetched = new IdentityHashMap<>();

    Polynomials(PlanContext session) {
        this.session = session;
        this.party = session.party;
        this.cipher = session.cipher;
    }

    /** A product so far. Its degree depends on who has had their turn, which is public. */
    static Codec<List<Ciphertext>> productCodec(Cipher cipher, int finalDegree) {
        Codec<Integer> length = Codec.integer(1, finalDegree + 1);
        return Codec.of(
                (value, out) -> {
                    length.write(value.size(), out);
                    cipher.codec(value.size()).write(value, out);
                },
                in -> cipher.codec(length.read(in)).read(in));
    }

    /** The product so far, if there is one, times this party's factor; fit to send. */
    static List<Ciphertext> multiplyIn(PlanContext session, Optional<List<Ciphertext>> soFar, List<ElementCopy> roots) {
        List<BigInteger> factor = session.polynomial(roots);
        Cipher cipher = session.cipher;
        return soFar.map(product -> cipher.rerandomize(new EncryptedPolynomial(cipher, session.ring, product)
                        .multiply(factor)
                        .coefficients()))
                .orElseGet(() -> cipher.encrypt(factor));
    }

    void contribute(Stage stage) {
        String step = session.step(stage.step());
        if (stage.polys().get(0) instanceof Poly.Product product) {
            Own factor = product.factors().get(stage.senders().indexOf(party.index()));
            party.takeTurn(
                    step,
                    productCodec(cipher, product.degree()),
                    PlanContext.NO_NOTE,
                    soFar -> new Draft<>(
                            multiplyIn(
                                    session,
                                    soFar.isPresent() ? soFar : product.base().map(this::fetch),
                                    session.slots(factor)),
                            new byte[0]));
        } else if (stage.polys().get(0) instanceof Poly.Encrypted) {
            party.post(
                    step,
                    cipher.codec(stage.coefficients()),
                    () -> cipher.encrypt(stage.polys().stream()
                            .flatMap(poly -> session.polynomial(session.slots(((Poly.Encrypted) poly).own())).stream())
                            .collect(toList())));
        } else {
            party.post(
                    step,
                    cipher.codec(stage.coefficients()),
                    () -> cipher.rerandomize(stage.polys().stream()
                            .flatMap(poly -> shareOf((Poly.Mixture) poly).coefficients().stream())
                            .collect(toList())));
        }
    }

    private EncryptedPolynomial shareOf(Poly.Mixture mixture) {
        int randomDegree = mixture.degree() / 2;
        List<EncryptedPolynomial> summands = new ArrayList<>();
        for (Poly.Reduction operand : mixture.operands()) {
            EncryptedPolynomial f = new EncryptedPolynomial(cipher, session.ring, fetch(operand.of()));
            summands.add(
                    session.schedule.settings().literal()
                            ? f.reduce(operand.by(), randomDegree)
                            : f.reduceInOneProduct(operand.by(), randomDegree));
        }
        return EncryptedPolynomial.add(summands);
    }

    /** Waits for a polynomial's coefficients. */
    List<Ciphertext> fetch(Poly poly) {
        if (!fetched.containsKey(poly)) {
            Stage stage = requireNonNull(session.schedule.homes().get(poly));
            String step = session.step(stage.step());
            List<Ciphertext> all = poly instanceof Poly.Product
                    ? party.stateAfter(stage.senders(), step, wholeProduct(poly.degree()))
                    : session.gatherSum(stage.senders(), step, stage.coefficients());
            int from = 0;
            for (Poly sibling : stage.polys()) {
                fetched.put(sibling, all.subList(from, from + sibling.degree() + 1));
                from += sibling.degree() + 1;
            }
        }
        return requireNonNull(fetched.get(poly));
    }

    private Codec<List<Ciphertext>> wholeProduct(int degree) {
        return productCodec(cipher, degree)
                .map(
                        product -> {
                            if (product.size() != degree + 1) {
                                throw new IllegalArgumentException("the finished union lacks a factor");
                            }
                            return product;
                        },
                        product -> product);
    }
}
