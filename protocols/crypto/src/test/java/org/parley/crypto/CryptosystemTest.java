package org.parley.crypto;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.threshold.Shamir;
import org.parley.crypto.spi.threshold.ThresholdKey;
import org.parley.crypto.spi.threshold.ThresholdShare;

/** What every cryptosystem promises. */
class CryptosystemTest {
    private static final byte[] PRIMES = Cryptosystems.named("paillier").prepare(1024);

    record Scheme(Cryptosystem system, int bits) {
        List<byte[]> encodedShares(int parties, int threshold) {
            return system.deal(bits, system.slowToPrepare() ? PRIMES : system.prepare(bits), parties, threshold);
        }

        List<KeyShare> deal(int parties, int threshold) {
            return Lists.map(encodedShares(parties, threshold), system::readShare);
        }
    }

    static List<Scheme> schemes() {
        Cryptosystem elGamal = Cryptosystems.named("elgamal");
        return List.of(
                new Scheme(elGamal, 256), new Scheme(elGamal, 384), new Scheme(Cryptosystems.named("paillier"), 1024));
    }

    private static List<BigInteger> numbers(long... values) {
        return Arrays.stream(values).mapToObj(BigInteger::valueOf).toList();
    }

    private static Map<Integer, byte[]> sharesOf(List<KeyShare> shares, List<Ciphertext> ciphertexts, int... senders) {
        Map<Integer, byte[]> sent = new HashMap<>();
        IntStream.of(senders)
                .forEach(sender -> sent.put(sender, shares.get(sender - 1).decryptionShare(ciphertexts)));
        return sent;
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void anyThresholdOfSharesDecrypts(Scheme scheme) {
        List<KeyShare> shares = scheme.deal(5, 3);
        EncryptionKey key = shares.get(1).key();
        List<Ciphertext> ciphertexts = key.encrypt(numbers(0, 1, -1));
        for (int[] senders : new int[][] {{1, 2, 3}, {2, 4, 5}, {1, 3, 5}, {1, 2, 3, 4, 5}}) {
            List<Plaintext> opened = shares.get(3).decrypt(ciphertexts, sharesOf(shares, ciphertexts, senders));
            assertThat(opened).isEqualTo(key.plaintexts(numbers(0, 1, -1))).doesNotHaveDuplicates();
            assertThat(opened).extracting(Plaintext::isZero).containsExactly(true, false, false);
        }
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void oneShareTooFewDecryptsNothing(Scheme scheme) {
        List<KeyShare> shares = scheme.deal(4, 3);
        List<Ciphertext> ciphertexts = shares.get(0).key().encrypt(numbers(0));
        assertThatThrownBy(() -> shares.get(0).decrypt(ciphertexts, sharesOf(shares, ciphertexts, 1, 2)))
                .hasMessage("Decrypting takes 3 shares, not 2.");

        // Nor does it help to go round the check.
        ThresholdKey<?> key = ((ThresholdShare<?>) shares.get(0)).key();
        assertThat(interpolate(key, shares, ciphertexts, List.of(1, 2)).isZero())
                .isFalse();
        assertThat(interpolate(key, shares, ciphertexts, List.of(1, 2, 4)).isZero())
                .isTrue();
    }

    private static <E> Plaintext interpolate(
            ThresholdKey<E> key, List<KeyShare> shares, List<Ciphertext> ciphertexts, List<Integer> parties) {
        List<BigInteger> weights = Shamir.lagrange(parties, key::weight);
        List<Term<E>> sum = Lists.tabulate(
                parties.size(),
                i -> new Term<>(
                        weights.get(i).multiply(((ThresholdShare<?>) shares.get(parties.get(i) - 1)).secret()),
                        key.base(ciphertexts.get(0))));
        return key.open(ciphertexts, key.lift(key.baseGroup().combine(List.of(sum))))
                .get(0);
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void linearCombinationsCommuteWithDecryption(Scheme scheme) {
        List<KeyShare> shares = scheme.deal(2, 2);
        EncryptionKey key = shares.get(0).key();
        Random random = new Random(3);
        List<BigInteger> values = Lists.tabulate(3, i -> new BigInteger(1100, random));
        List<List<Term<Integer>>> sums = List.of(
                List.of(),
                List.of(Term.of(0), new Term<>(ONE.negate(), 0)),
                List.of(new Term<>(values.get(2).negate(), 1)),
                Lists.tabulate(3, i -> new Term<>(new BigInteger(1100, random), i)));
        List<Plaintext> expected = key.plaintexts(Lists.map(
                sums,
                sum -> sum.stream()
                        .map(term -> term.weight().multiply(values.get(term.value())))
                        .reduce(ZERO, BigInteger::add)));

        List<Ciphertext> combined =
                Lists.map(key.combine(Lists.mapTerms(sums, key.encrypt(values)::get)), c -> key.decode(key.encode(c)));

        assertThat(shares.get(1).decrypt(combined, sharesOf(shares, combined, 1, 2)))
                .isEqualTo(expected);
        assertThat(key.combinePlaintexts(Lists.mapTerms(sums, key.plaintexts(values)::get)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void blocksSurviveRerandomizingInCiphertextsOfTheStatedSize(Scheme scheme) {
        List<KeyShare> shares = scheme.deal(1, 1);
        EncryptionKey key = shares.get(0).key();
        Costs costs = scheme.system().costs(scheme.bits());
        List<byte[]> blocks = Lists.tabulate(3, i -> new byte[costs.blockBytes()]);
        Arrays.fill(blocks.get(1), (byte) -1);
        new Random(4).nextBytes(blocks.get(2));

        List<Ciphertext> first = key.encryptBlocks(blocks);
        List<Ciphertext> second = key.rerandomize(first);

        assertThat(second)
                .doesNotContainAnyElementsOf(first)
                .allMatch(c -> key.encode(c).length == costs.ciphertextBytes());
        assertThat(Lists.map(shares.get(0).decrypt(second, sharesOf(shares, second, 1)), Plaintext::block))
                .containsExactlyElementsOf(blocks);
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void aWrongShareNamesItsSender(Scheme scheme) {
        List<KeyShare> shares = scheme.deal(3, 3);
        EncryptionKey key = shares.get(0).key();
        List<Ciphertext> ciphertexts = key.encrypt(numbers(1, 2));
        Map<Integer, byte[]> honest = sharesOf(shares, ciphertexts, 1, 2, 3);
        for (int sender = 1; sender <= 3; sender++) {
            byte[] right = honest.get(sender);
            List<byte[]> wrong = new ArrayList<>(List.of(
                    new byte[0],
                    honest.get(sender % 3 + 1),
                    shares.get(sender - 1).decryptionShare(key.rerandomize(ciphertexts)),
                    withSharesSwapped(right, (ThresholdShare<?>) shares.get(0))));
            for (int at = sender; at < right.length; at += right.length / 8) {
                wrong.add(right.clone());
                wrong.get(wrong.size() - 1)[at] ^= 4;
            }
            for (byte[] share : wrong) {
                Map<Integer, byte[]> sent = new HashMap<>(honest);
                sent.put(sender, share);
                assertThatThrownBy(() -> shares.get(0).decrypt(ciphertexts, sent))
                        .isInstanceOf(WrongShareException.class)
                        .hasMessageStartingWith("Party " + sender);
            }
        }
    }

    /** Valid elements with the right sum, which only the weights in the proof tell from the right ones. */
    private static byte[] withSharesSwapped(byte[] right, ThresholdShare<?> share) {
        int size = share.key().group().elementBytes();
        int first = size + 2 * Hash.BYTES;
        byte[] swapped = right.clone();
        System.arraycopy(right, first, swapped, first + size, size);
        System.arraycopy(right, first + size, swapped, first, size);
        return swapped;
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void keySharesHaveOneLengthAndDamageIsNamed(Scheme scheme) {
        List<byte[]> encoded = scheme.encodedShares(5, 2);
        byte[] share = encoded.get(0);
        assertThat(encoded).allMatch(other -> other.length == share.length);
        assertThat(scheme.system().readShare(share)).hasToString("KeyShare[redacted]");
        Cryptosystem other = Cryptosystems.named(scheme.system().slowToPrepare() ? "elgamal" : "paillier");
        assertThatThrownBy(() -> other.readShare(share)).hasMessageContaining("not one of " + other.name());
        assertThatThrownBy(() -> scheme.system().readShare(new byte[0])).hasMessageContaining("damaged");
        share[share.length - 40] ^= 1;
        assertThatThrownBy(() -> scheme.system().readShare(share)).hasMessageContaining("damaged");
        share[0] = 9;
        assertThatThrownBy(() -> scheme.system().readShare(share)).hasMessageContaining("version 9");
    }

    @Test
    void refusalsNameTheLegalValues() {
        assertThatThrownBy(() -> Cryptosystems.named("rsa")).hasMessageContaining("elgamal, paillier");
        assertThatThrownBy(() -> Cryptosystems.deal("elgamal", 255, 3, 2)).hasMessageContaining("256 or 384");
        assertThatThrownBy(() -> Cryptosystems.deal("paillier", 512, 3, 2)).hasMessageContaining("2048 or 3072");
        assertThatThrownBy(() -> Cryptosystems.deal("elgamal", 256, 3, 4)).hasMessageContaining("1 to 3");
        assertThatThrownBy(() -> Cryptosystems.deal("elgamal", 256, 1001, 2)).hasMessageContaining("1 to 1000");
    }

    @Test
    void damagedPrimesAreNeverDealt() {
        Cryptosystem paillier = Cryptosystems.named("paillier");
        byte[] damaged = PRIMES.clone();
        damaged[20] ^= 1;
        assertThatThrownBy(() -> paillier.deal(1024, damaged, 2, 2)).hasMessageContaining("damaged");
        assertThatThrownBy(() -> paillier.deal(2048, PRIMES, 2, 2)).hasMessageContaining("2048-bit");
    }

    @Test
    void noDefaultKeySizeIsInsecure() {
        assertThat(Cryptosystems.all()).hasSize(2).noneMatch(system -> system.isInsecure(system.defaultKeyBits()));
        assertThat(Cryptosystems.named("paillier").isInsecure(1024)).isTrue();
    }

    @Test
    void preparingStopsWhenInterrupted() {
        Cryptosystem paillier = Cryptosystems.named("paillier");
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> paillier.prepare(3072)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
