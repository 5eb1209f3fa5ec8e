package org.parley.gmp.internal;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.EncryptionKey;
import org.parley.crypto.KeyShare;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.modular.Backend;
import org.parley.crypto.spi.modular.Backend.Residue;
import org.parley.crypto.spi.modular.Backends;

class GmpBackendTest {
    private final Backend gmp = new GmpBackend();

    private void needsGmp() {
        assumeTrue(gmp.isAvailable() || Boolean.getBoolean("parley.requireTools"), "GMP cannot be loaded here");
    }

    @Test
    void isChosenWhereItLoads() {
        needsGmp();
        assertThat(Backends.best().name()).matches("GMP \\d.*");
    }

    @Test
    void canBeSwitchedOff() {
        System.setProperty("parley.gmp", "false");
        try {
            assertThat(gmp.isAvailable()).isFalse();
        } finally {
            System.clearProperty("parley.gmp");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 63, 64, 65, 2047, 2048, 4096, 6144, 130})
    void agreesWithBigInteger(int bits) {
        needsGmp();
        Random random = new Random(bits);
        BigInteger modulus = new BigInteger(bits, random).setBit(bits - 1).setBit(0);
        Function<BigInteger, Residue> residues = gmp.residues(modulus);
        List<BigInteger> values = List.of(ZERO, ONE, modulus.subtract(ONE), new BigInteger(bits, random).mod(modulus));
        for (BigInteger a : values) {
            Residue residue = residues.apply(a);
            assertThat(residue.times(residue).value()).isEqualTo(a.pow(2).mod(modulus));
            for (BigInteger b : values) {
                assertThat(residue.times(residues.apply(b)).value())
                        .isEqualTo(a.multiply(b).mod(modulus));
                BigInteger exponent = b.shiftRight(Math.max(0, bits - 200));
                assertThat(gmp.pow(a, exponent, modulus)).isEqualTo(a.modPow(exponent, modulus));
                assertThat(gmp.powSecret(a, exponent.add(ONE), modulus))
                        .isEqualTo(a.modPow(exponent.add(ONE), modulus));
            }
            if (a.gcd(modulus).equals(ONE)) {
                assertThat(gmp.invert(a, modulus)).isEqualTo(a.modInverse(modulus));
            }
        }
    }

    @Test
    void carriesThresholdPaillierAtItsDefaultSize() {
        needsGmp();
        Cryptosystem paillier = Cryptosystems.named("paillier");
        List<KeyShare> shares = Lists.map(Cryptosystems.deal("paillier", 2048, 3, 2), paillier::readShare);
        EncryptionKey key = shares.get(0).key();
        List<Ciphertext> parts = key.encrypt(List.of(BigInteger.valueOf(7), BigInteger.valueOf(5)));
        List<Ciphertext> sum = key.combine(List.of(List.of(
                new Term<>(BigInteger.valueOf(6), parts.get(0)), new Term<>(BigInteger.valueOf(-2), parts.get(1)))));

        Map<Integer, byte[]> sent =
                Map.of(1, shares.get(0).decryptionShare(sum), 3, shares.get(2).decryptionShare(sum));

        assertThat(shares.get(1).decrypt(sum, sent)).isEqualTo(key.plaintexts(List.of(BigInteger.valueOf(32))));
    }
}
