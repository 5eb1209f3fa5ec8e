package org.parley.multiset.internal.run;

import static java.math.BigInteger.ZERO;
import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Term;

/**
 * A polynomial whose coefficients are encrypted, the constant one first, with Kissner and Song's operations on it. No
 * result is fit to send until it is rerandomized.
 */
record EncryptedPolynomial(Cipher cipher, PlaintextRing ring, List<Ciphertext> coefficients) {
    int degree() {
        return coefficients.size() - 1;
    }

    static EncryptedPolynomial add(List<EncryptedPolynomial> summands) {
        EncryptedPolynomial first = summands.get(0);
        return first.with(first.cipher.add(
                summands.stream().map(EncryptedPolynomial::coefficients).collect(toList())));
    }

    /** The product with a plain polynomial, which is the union of their roots. */
    EncryptedPolynomial multiply(List<BigInteger> plain) {
        return convolve(plain.size() - 1, (i, j) -> plain.get(j));
    }

    /** One party's share of an intersection, Σ fᵢ·rᵢ with random rᵢ of the given degree. */
    static EncryptedPolynomial intersect(List<EncryptedPolynomial> operands, int randomDegree) {
        return add(operands.stream()
                .map(f -> f.multiply(f.ring.random(randomDegree + 1)))
                .collect(toList()));
    }

    /** One party's share of a reduction, Σ f^(j)·Fⱼ·rⱼ for j up to {@code by}, with Fⱼ = X^j / j!. */
    EncryptedPolynomial reduce(int by, int randomDegree) {
        List<EncryptedPolynomial> derivatives = new ArrayList<>(List.of(this));
        for (int order = 1; order <= by; order++) {
            derivatives.add(with(cipher.multiply(coefficients, ring.binomials(order, coefficients.size()))));
        }
        return intersect(derivatives, randomDegree);
    }

    /** The same as {@link #reduce}, with the sum over j taken in the clear: one product instead of {@code by + 1}. */
    EncryptedPolynomial reduceInOneProduct(int by, int randomDegree) {
        List<List<BigInteger>> binomials = new ArrayList<>();
        List<List<BigInteger>> multipliers = new ArrayList<>();
        for (int order = 0; order <= by; order++) {
            binomials.add(ring.binomials(order, coefficients.size()));
            multipliers.add(ring.random(randomDegree + 1));
        }
        return convolve(randomDegree, (i, j) -> {
            BigInteger weight = ZERO;
            for (int order = 0; order <= Math.min(by, i); order++) {
                weight = weight.add(binomials
                        .get(order)
                        .get(i)
                        .multiply(multipliers.get(order).get(j)));
            }
            return ring.reduce(weight);
        });
    }

    /** The polynomial Σ weight(i, j) · fᵢ · X^(i + j), for j up to {@code otherDegree}. */
    private EncryptedPolynomial convolve(int otherDegree, BiFunction<Integer, Integer, BigInteger> weight) {
        return with(cipher.combine(
                degree() + otherDegree + 1,
                Math.min(degree(), otherDegree) + 1,
                power -> IntStream.rangeClosed(Math.max(0, power - otherDegree), Math.min(degree(), power))
                        .mapToObj(i -> new Term<>(weight.apply(i, power - i), coefficients.get(i)))
                        .collect(toList())));
    }

    private EncryptedPolynomial with(List<Ciphertext> other) {
        return new EncryptedPolynomial(cipher, ring, other);
    }
}
