package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.crypto.Term;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.crypto.paillier.PaillierPublicKey;
import org.parley.crypto.spi.Lists;

class SingleKeyTest {
    private static final PaillierPrimes MAIN = PaillierPrimes.generate(2048);
    private static final PaillierPrimes SUBGROUP = PaillierPrimes.generateSubgroup(2048);
    private static final byte[] CONTEXT = {1};

    static List<PaillierPrimes> keys() {
        return List.of(MAIN, SUBGROUP, PaillierPrimes.generate(2049));
    }

    private static List<BigInteger> edgesAndRandom(BigInteger n) {
        return List.of(ZERO, ONE, ONE.negate(), n.subtract(ONE), n, new BigInteger(2040, new Random(1)));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void everyWayOfEncryptingDecryptsAsInTheTextbook(PaillierPrimes key) {
        PaillierModulus open = key.publicKey();
        BigInteger n = open.modulus();
        BigInteger phi = key.p.prime.subtract(ONE).multiply(key.q.prime.subtract(ONE));
        for (BigInteger m : edgesAndRandom(n)) {
            List<BigInteger> ciphertexts = List.of(key.encrypt(m), open.encrypt(m), open.rerandomize(key.encrypt(m)));
            assertThat(ciphertexts).doesNotHaveDuplicates().allSatisfy(c -> {
                assertThat(key.decrypt(c)).isEqualTo(m.mod(n));
                assertThat(c.modPow(phi, n.pow(2))
                                .divide(n)
                                .multiply(phi.modInverse(n))
                                .mod(n))
                        .isEqualTo(m.mod(n));
            });
        }
    }

    @ParameterizedTest
    @MethodSource("keys")
    void theOwnerAndOthersComputeTheSameCiphertextFromOneExponent(PaillierPrimes key) {
        BigInteger r = new BigInteger(key.publicKey().exponentBits(), new Random(2));
        BigInteger n = key.publicKey().modulus();
        BigInteger square = n.pow(2);

        assertThat(key.encrypt(BigInteger.TEN, r))
                .isEqualTo(key.publicKey().encrypt(BigInteger.TEN, r))
                .isEqualTo(n.add(ONE)
                        .pow(10)
                        .multiply(key.publicKey().root().modPow(n.multiply(r), square))
                        .mod(square));
    }

    @Test
    void ciphertextsAddAndScale() {
        PaillierModulus open = MAIN.publicKey();
        BigInteger seven = open.encrypt(BigInteger.valueOf(7));
        BigInteger five = MAIN.encrypt(BigInteger.valueOf(5));

        assertThat(MAIN.decrypt(open.add(seven, five))).isEqualTo(12);
        assertThat(MAIN.decrypt(open.combine(
                        List.of(new Term<>(BigInteger.valueOf(6), seven), new Term<>(BigInteger.valueOf(-2), five)))))
                .isEqualTo(32);
    }

    @Test
    void precomputedRandomnessIsUsedOnce() {
        PaillierModulus open = new PaillierModulus(MAIN.publicKey().modulus());
        open.precompute(3);

        assertThat(Lists.tabulate(6, i -> open.encrypt(ONE)))
                .doesNotHaveDuplicates()
                .allSatisfy(c -> assertThat(MAIN.decrypt(c)).isOne());
    }

    @Test
    void onlyRerandomisingLeavesTheSubgroup() {
        BigInteger order = SUBGROUP.p.order.multiply(SUBGROUP.q.order);
        PaillierModulus open = SUBGROUP.publicKey();

        assertThat(order.bitLength()).isEqualTo(512);
        assertThat(open.encrypt(ONE).modPow(order, open.modulus())).isOne();
        assertThat(open.rerandomize(open.encrypt(ONE)).modPow(order, open.modulus()))
                .isNotEqualTo(ONE);
    }

    @ParameterizedTest
    @MethodSource("keys")
    void keysAndCiphertextsSurviveEncoding(PaillierPrimes key) {
        int bits = key.publicKey().modulus().bitLength();
        PaillierPublicKey open = PaillierPublicKey.decode(key.publicKey().encoded(), bits);
        byte[] sent = open.encodeCiphertext(open.encrypt(BigInteger.TEN));

        assertThat(key.encoded()).hasSize(PaillierPrivateKey.encodedBytes(bits));
        assertThat(open.encoded()).hasSize(PaillierPublicKey.encodedBytes(bits));
        assertThat(PaillierPrivateKey.decode(key.encoded(), bits).decrypt(open.decodeCiphertext(sent)))
                .isEqualTo(10);
    }

    @Test
    void aShortModulusADamagedKeyAndANonCiphertextAreRefused() {
        byte[] shortened = MAIN.publicKey().encoded();
        shortened[2] = 0;
        byte[] damaged = MAIN.encoded();
        damaged[damaged.length - 1] ^= 2;

        assertThatThrownBy(() -> PaillierPublicKey.decode(shortened, 2048)).hasMessageContaining("2048 bits");
        assertThatThrownBy(() -> PaillierPrivateKey.decode(damaged, 2048)).hasMessageContaining("damaged");
        assertThatThrownBy(() -> PaillierPrivateKey.generate(1024)).hasMessageContaining("2048 to 8192");
        for (BigInteger bad :
                List.of(ZERO, MAIN.p.prime, MAIN.publicKey().modulus().pow(2))) {
            assertThatThrownBy(() -> MAIN.decrypt(bad)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aModulusProofHoldsOnlyForItsModulusAndContext() {
        List<BigInteger> roots = ModulusProof.prove(MAIN, CONTEXT);

        assertThat(ModulusProof.holds(MAIN.publicKey().modulus(), roots, CONTEXT))
                .isTrue();
        assertThat(ModulusProof.holds(MAIN.publicKey().modulus(), roots, new byte[] {2}))
                .isFalse();
        assertThat(ModulusProof.holds(SUBGROUP.publicKey().modulus(), roots, CONTEXT))
                .isFalse();
    }

    @Test
    void aModulusWithASmallFactorIsRefusedThoughItHasRoots() {
        BigInteger small = BigInteger.valueOf(65_521);
        PaillierPrimes key =
                PaillierPrimes.of(small, MAIN.p.prime.mod(small).equals(ONE) ? MAIN.q.prime : MAIN.p.prime, false);

        assertThat(ModulusProof.holds(key.publicKey().modulus(), ModulusProof.prove(key, CONTEXT), CONTEXT))
                .isFalse();
    }
}
