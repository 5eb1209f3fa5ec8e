package org.parley.crypto.spi.modular;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;

class ModularTest {
    private final Random random = new Random(2);
    private final BigInteger root =
            BigInteger.probablePrime(150, random).multiply(BigInteger.probablePrime(150, random));
    private final BigInteger modulus = root.pow(2);
    private final Units group = new Units(new JavaBackend(), root, 2);

    @Test
    void withoutGmpBigIntegerTakesOver() {
        assertThat(Backends.best().name()).isEqualTo("BigInteger");
    }

    @Test
    void aMultiExponentiationEqualsTheProductOfItsPowers() {
        List<BigInteger> bases = Lists.tabulate(5, i -> new BigInteger(590, random));
        for (int products : new int[] {1, 4, 200}) {
            List<List<Term<BigInteger>>> sums = Lists.tabulate(
                    products,
                    i -> Lists.tabulate(
                            random.nextInt(7),
                            j -> new Term<>(
                                    new BigInteger(random.nextInt(3) * random.nextInt(200), random)
                                            .multiply(BigInteger.valueOf(random.nextInt(4) - 1)),
                                    bases.get(random.nextInt(5)))));
            assertThat(group.combine(sums))
                    .isEqualTo(Lists.map(
                            sums,
                            sum -> sum.stream()
                                    .map(term -> term.value().modPow(term.weight(), modulus))
                                    .reduce(ONE, (a, b) -> a.multiply(b).mod(modulus))));
        }
    }

    @Test
    void aCombEqualsModPowOverItsWholeRange() {
        BigInteger base = new BigInteger(590, random);
        Comb comb = new Comb(group, base, 203);
        for (BigInteger exponent : List.of(ZERO, ONE, ONE.shiftLeft(203).subtract(ONE), new BigInteger(203, random))) {
            assertThat(comb.pow(exponent)).isEqualTo(base.modPow(exponent, modulus));
        }
        assertThatThrownBy(() -> comb.pow(ONE.shiftLeft(300))).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void onlyUnitsBelowTheModulusDecode() {
        for (BigInteger bad : List.of(ZERO, root, modulus, modulus.add(ONE))) {
            assertThatThrownBy(() -> group.decode(group.encode(bad))).hasMessageContaining("not a unit");
        }
    }

    @Test
    void safePrimesAreSafeAndOfFullLength() {
        for (int i = 0; i < 5; i++) {
            BigInteger prime = SafePrimes.find(new JavaBackend(), 192);
            assertThat(prime.shiftRight(190)).isEqualTo(3);
            assertThat(List.of(prime, prime.shiftRight(1))).allMatch(number -> number.isProbablePrime(80));
        }
    }
}
