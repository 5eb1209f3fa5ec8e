package org.parley.benchmarks.primitives;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.EncryptionKey;
import org.parley.crypto.KeyShare;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;

/** A cryptosystem's operations on a batch of 32, with a key that takes 3 of 3 shares. */
@State(Scope.Thread)
@OperationsPerInvocation(CipherBenchmark.BATCH)
public class CipherBenchmark {
    static final int BATCH = 32;

    /** The cryptosystem, its key size and, to do without GMP, {@code java}. */
    @Param({"elgamal-256", "elgamal-384", "paillier-2048", "paillier-2048-java"})
    public String scheme = "";

    private List<KeyShare> shares = List.of();
    private List<BigInteger> numbers = List.of();
    private List<Ciphertext> ciphertexts = List.of();
    private List<Term<Ciphertext>> terms = List.of();
    private final Map<Integer, byte[]> decryptionShares = new HashMap<>();

    @Setup
    public void deal() {
        String[] parts = scheme.split("-", -1);
        System.setProperty("parley.gmp", String.valueOf(parts.length == 2));
        Cryptosystem system = Cryptosystems.named(parts[0]);
        shares = Cryptosystems.deal(parts[0], Integer.parseInt(parts[1]), 3, 3).stream()
                .map(system::readShare)
                .toList();
        Random random = new Random(1);
        numbers = Stream.generate(() -> new BigInteger(key().modulus().bitLength() - 1, random))
                .limit(BATCH)
                .toList();
        ciphertexts = key().encrypt(numbers);
        terms = IntStream.range(0, BATCH)
                .mapToObj(i -> new Term<>(numbers.get(i), ciphertexts.get(i)))
                .toList();
        for (int party = 1; party <= shares.size(); party++) {
            decryptionShares.put(party, shares.get(party - 1).decryptionShare(ciphertexts));
        }
    }

    private EncryptionKey key() {
        return shares.get(0).key();
    }

    @Benchmark
    public List<Ciphertext> encrypt() {
        return key().encrypt(numbers);
    }

    @Benchmark
    public List<Ciphertext> multiplyByScalar() {
        return key().combine(terms.stream().map(List::of).toList());
    }

    @Benchmark
    public List<Ciphertext> termOfLinearCombination() {
        return key().combine(List.of(terms));
    }

    @Benchmark
    public byte[] makeProvenShare() {
        return shares.get(0).decryptionShare(ciphertexts);
    }

    @Benchmark
    public List<Plaintext> checkSharesAndDecrypt() {
        return shares.get(0).decrypt(ciphertexts, decryptionShares);
    }
}
