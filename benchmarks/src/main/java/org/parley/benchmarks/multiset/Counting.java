package org.parley.benchmarks.multiset;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Costs;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.EncryptionKey;
import org.parley.crypto.JointKeys;
import org.parley.crypto.KeyShare;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;

/** A cryptosystem that counts the homomorphic operations asked of another, over all parties. */
public abstract class Counting implements Cryptosystem {
    static final String PREFIX = "counted-";

    private static final LongAdder ENCRYPTIONS = new LongAdder();
    private static final LongAdder ADDITIONS = new LongAdder();
    private static final LongAdder MULTIPLICATIONS = new LongAdder();
    private static final LongAdder SHARES = new LongAdder();

    record Operations(long encryptions, long additions, long multiplications, long shares) {}

    /** Counts {@code elgamal}. */
    public static final class ElGamal extends Counting {
        public ElGamal() {
            super("elgamal");
        }
    }

    /** Counts {@code paillier}. */
    public static final class Paillier extends Counting {
        public Paillier() {
            super("paillier");
        }
    }

    private final String counted;
    private @Nullable Cryptosystem inner;

    private Counting(String counted) {
        this.counted = counted;
    }

    /** The counts since the last call. */
    static Operations take() {
        return new Operations(
                ENCRYPTIONS.sumThenReset(),
                ADDITIONS.sumThenReset(),
                MULTIPLICATIONS.sumThenReset(),
                SHARES.sumThenReset());
    }

    /** Looked up late, since looking up makes an instance of this class too. */
    private synchronized Cryptosystem inner() {
        if (inner == null) {
            inner = Cryptosystems.named(counted);
        }
        return inner;
    }

    @Override
    public String name() {
        return PREFIX + counted;
    }

    @Override
    public List<Integer> keySizes() {
        return inner().keySizes();
    }

    @Override
    public int defaultKeyBits() {
        return inner().defaultKeyBits();
    }

    @Override
    public boolean isInsecure(int keyBits) {
        return inner().isInsecure(keyBits);
    }

    @Override
    public byte[] prepare(int keyBits) {
        return inner().prepare(keyBits);
    }

    @Override
    public List<byte[]> deal(int keyBits, byte[] prepared, int parties, int threshold) {
        return inner().deal(keyBits, prepared, parties, threshold);
    }

    @Override
    public KeyShare readShare(byte[] encoded) {
        return new Share(inner().readShare(encoded));
    }

    @Override
    public Optional<JointKeys> jointKeys(int keyBits) {
        return inner().jointKeys(keyBits).map(Joint::new);
    }

    @Override
    public Costs costs(int keyBits) {
        return inner().costs(keyBits);
    }

    private record Joint(JointKeys inner) implements JointKeys {
        @Override
        public int secretBytes() {
            return inner.secretBytes();
        }

        @Override
        public int contributionBytes() {
            return inner.contributionBytes();
        }

        @Override
        public byte[] newSecret() {
            return inner.newSecret();
        }

        @Override
        public byte[] contribution(byte[] secret, byte[] context, int party) {
            return inner.contribution(secret, context, party);
        }

        @Override
        public KeyShare share(byte[] secret, byte[] context, int party, List<byte[]> contributions) {
            return new Share(inner.share(secret, context, party, contributions));
        }
    }

    private record Share(KeyShare inner) implements KeyShare {
        @Override
        public EncryptionKey key() {
            return new Key(inner.key());
        }

        @Override
        public byte[] decryptionShare(List<Ciphertext> ciphertexts) {
            SHARES.add(ciphertexts.size());
            return inner.decryptionShare(ciphertexts);
        }

        @Override
        public int decryptionShareBytes(int ciphertexts) {
            return inner.decryptionShareBytes(ciphertexts);
        }

        @Override
        public List<Plaintext> decryptWithOwnShare(
                int party, List<Ciphertext> ciphertexts, Map<Integer, byte[]> others) {
            SHARES.add(ciphertexts.size());
            return inner.decryptWithOwnShare(party, ciphertexts, others);
        }

        @Override
        public List<Plaintext> decrypt(List<Ciphertext> ciphertexts, Map<Integer, byte[]> shares) {
            return inner.decrypt(ciphertexts, shares);
        }
    }

    private record Key(EncryptionKey inner) implements EncryptionKey {
        @Override
        public BigInteger modulus() {
            return inner.modulus();
        }

        @Override
        public List<Ciphertext> encrypt(List<BigInteger> numbers) {
            ENCRYPTIONS.add(numbers.size());
            return inner.encrypt(numbers);
        }

        @Override
        public List<Ciphertext> encryptBlocks(List<byte[]> blocks) {
            ENCRYPTIONS.add(blocks.size());
            return inner.encryptBlocks(blocks);
        }

        @Override
        public List<Ciphertext> rerandomize(List<Ciphertext> ciphertexts) {
            ENCRYPTIONS.add(ciphertexts.size());
            return inner.rerandomize(ciphertexts);
        }

        @Override
        public List<Ciphertext> combine(List<List<Term<Ciphertext>>> sums) {
            for (List<Term<Ciphertext>> sum : sums) {
                ADDITIONS.add(Math.max(0, sum.size() - 1));
                MULTIPLICATIONS.add(sum.stream()
                        .filter(term -> term.weight().bitLength() > 1)
                        .count());
            }
            return inner.combine(sums);
        }

        @Override
        public List<Plaintext> plaintexts(List<BigInteger> numbers) {
            return inner.plaintexts(numbers);
        }

        @Override
        public List<Plaintext> combinePlaintexts(List<List<Term<Plaintext>>> sums) {
            return inner.combinePlaintexts(sums);
        }

        @Override
        public byte[] encode(Ciphertext ciphertext) {
            return inner.encode(ciphertext);
        }

        @Override
        public Ciphertext decode(byte[] encoded) {
            return inner.decode(encoded);
        }
    }
}
