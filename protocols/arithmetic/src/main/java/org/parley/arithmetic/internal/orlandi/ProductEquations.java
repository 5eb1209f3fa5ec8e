package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.crypto.Term;

/**
 * Equations x·y = z between linear forms in committed values, the wires. Wire 0 is the constant 1, and a party's inputs
 * follow. Prover and verifier build the same circuit; only the prover's values are real.
 */
final class ProductEquations {
    /** Σ weight · wire. */
    record Form(List<Term<Integer>> terms) {
        Form plus(BigInteger factor, Form other) {
            List<Term<Integer>> sum = new ArrayList<>(terms);
            other.terms.forEach(term -> sum.add(new Term<>(factor.multiply(term.weight()), term.value())));
            return new Form(sum);
        }

        Form minus(Form other) {
            return plus(ONE.negate(), other);
        }
    }

    record Equation(Form x, Form y, Form z) {}

    static final Form NOTHING = new Form(List.of());

    final List<BigInteger> values = new ArrayList<>(List.of(ONE));
    final List<Equation> equations = new ArrayList<>();

    static Form constant(BigInteger value) {
        return new Form(List.of(new Term<>(value, 0)));
    }

    Form wire(BigInteger value) {
        values.add(value.mod(Pedersen.P));
        return new Form(List.of(Term.of(values.size() - 1)));
    }

    BigInteger valueOf(Form form) {
        return form.terms.stream()
                .map(term -> term.weight().multiply(values.get(term.value())))
                .reduce(ZERO, BigInteger::add)
                .mod(Pedersen.P);
    }

    void requireProduct(Form x, Form y, Form z) {
        equations.add(new Equation(x, y, z));
    }

    /** A form that must be from 0 to 2^bits − 1, made of the value's low bits. */
    Form unsigned(BigInteger value, int bits) {
        Form sum = NOTHING;
        for (int i = 0; i < bits; i++) {
            Form bit = wire(value.testBit(i) ? ONE : ZERO);
            requireProduct(bit, bit, bit);
            sum = sum.plus(ONE.shiftLeft(i), bit);
        }
        return sum;
    }

    void requireUnsigned(Form form, int bits) {
        requireProduct(form, constant(ONE), unsigned(valueOf(form), bits));
    }
}
