package org.parley.multiset;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Costs;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.EncryptionKey;
import org.parley.crypto.KeyShare;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;

/**
 * A cryptosystem that hides nothing and records everything: who has multiplied each value by random scalars, whether a
 * ciphertext was sent without being rerandomized, and all that was decrypted. It is plugged in like anyone else's.
 */
public class Tracing implements Cryptosystem {
    private static final BigInteger PRIME = ONE.shiftLeft(255).subtract(BigInteger.valueOf(19));
    private static final int VALUE_BYTES = 32;
    private static final int BLOCK_BYTES = 31;
    private static final int CIPHERTEXT_BYTES = VALUE_BYTES + Long.BYTES + 1;

    /** Each batch that the committee's first member gave a decryption share for. */
    static final List<List<Value>> DECRYPTED = new CopyOnWriteArrayList<>();

    static final AtomicInteger SENT_STALE = new AtomicInteger();

    /** For each party, the batches that it has decrypted with a share of its own that nobody else got. */
    static final Map<Integer, List<Value>> READ_ALONE = new ConcurrentHashMap<>();

    /** Both ciphertext and plaintext. {@code blinders} has a bit for each party. */
    record Value(BigInteger number, long blinders, boolean isText, boolean fresh) implements Ciphertext {}

    private record Opened(BigInteger number) implements Plaintext {
        @Override
        public boolean isZero() {
            return number.signum() == 0;
        }

        @Override
        public byte[] block() {
            return Arrays.copyOfRange(BigIntegers.asUnsignedByteArray(VALUE_BYTES, number), 1, VALUE_BYTES);
        }
    }

    static void reset() {
        DECRYPTED.clear();
        READ_ALONE.clear();
        SENT_STALE.set(0);
    }

    @Override
    public String name() {
        return "tracing";
    }

    @Override
    public List<Integer> keySizes() {
        return List.of(255);
    }

    @Override
    public int defaultKeyBits() {
        return 255;
    }

    @Override
    public List<byte[]> deal(int keyBits, byte[] prepared, int parties, int threshold) {
        return IntStream.rangeClosed(1, parties)
                .mapToObj(party -> new byte[] {(byte) party, (byte) threshold})
                .toList();
    }

    @Override
    public KeyShare readShare(byte[] encoded) {
        return new Share(encoded[0], encoded[1]);
    }

    @Override
    public Costs costs(int keyBits) {
        return new Costs(CIPHERTEXT_BYTES, BLOCK_BYTES, 1);
    }

    private record Share(int party, int threshold) implements KeyShare, EncryptionKey {
        @Override
        public EncryptionKey key() {
            return this;
        }

        @Override
        public byte[] decryptionShare(List<Ciphertext> ciphertexts) {
            if (party == 1) {
                DECRYPTED.add(ciphertexts.stream().map(Value.class::cast).toList());
            }
            return new byte[ciphertexts.size()];
        }

        @Override
        public int decryptionShareBytes(int ciphertexts) {
            return ciphertexts;
        }

        @Override
        public List<Plaintext> decrypt(List<Ciphertext> ciphertexts, Map<Integer, byte[]> shares) {
            assertThat(shares).hasSize(threshold);
            return plaintexts(
                    ciphertexts.stream().map(c -> ((Value) c).number()).toList());
        }

        @Override
        public List<Plaintext> decryptWithOwnShare(
                int reader, List<Ciphertext> ciphertexts, Map<Integer, byte[]> others) {
            assertThat(others).hasSize(threshold - 1).doesNotContainKey(party);
            ciphertexts.forEach(c -> READ_ALONE
                    .computeIfAbsent(party, first -> new CopyOnWriteArrayList<>())
                    .add((Value) c));
            return plaintexts(
                    ciphertexts.stream().map(c -> ((Value) c).number()).toList());
        }

        @Override
        public BigInteger modulus() {
            return PRIME;
        }

        @Override
        public List<Ciphertext> encrypt(List<BigInteger> numbers) {
            return numbers.stream()
                    .<Ciphertext>map(number -> new Value(number.mod(PRIME), 0, false, true))
                    .toList();
        }

        @Override
        public List<Ciphertext> encryptBlocks(List<byte[]> blocks) {
            return blocks.stream()
                    .<Ciphertext>map(block -> new Value(new BigInteger(1, block), 0, true, true))
                    .toList();
        }

        @Override
        public List<Ciphertext> rerandomize(List<Ciphertext> ciphertexts) {
            return ciphertexts.stream()
                    .map(Value.class::cast)
                    .<Ciphertext>map(v -> new Value(v.number(), v.blinders(), v.isText(), true))
                    .toList();
        }

        @Override
        public List<Ciphertext> combine(List<List<Term<Ciphertext>>> sums) {
            return sums.stream().map(this::sum).toList();
        }

        private Ciphertext sum(List<Term<Ciphertext>> terms) {
            BigInteger number = ZERO;
            long blinders = terms.stream().allMatch(term -> term.weight().bitLength() > 200) ? 1L << party : 0;
            boolean fresh = false;
            for (Term<Ciphertext> term : terms) {
                Value value = (Value) term.value();
                number = number.add(term.weight().multiply(value.number()));
                blinders |= value.blinders();
                fresh |= value.fresh() && term.weight().equals(ONE);
            }
            return new Value(number.mod(PRIME), blinders, false, fresh);
        }

        @Override
        public List<Plaintext> plaintexts(List<BigInteger> numbers) {
            return numbers.stream()
                    .<Plaintext>map(number -> new Opened(number.mod(PRIME)))
                    .toList();
        }

        @Override
        public List<Plaintext> combinePlaintexts(List<List<Term<Plaintext>>> sums) {
            return plaintexts(sums.stream()
                    .map(sum -> sum.stream()
                            .map(term -> term.weight().multiply(((Opened) term.value()).number()))
                            .reduce(ZERO, BigInteger::add))
                    .toList());
        }

        @Override
        public byte[] encode(Ciphertext ciphertext) {
            Value value = (Value) ciphertext;
            SENT_STALE.addAndGet(value.fresh() ? 0 : 1);
            return ByteBuffer.allocate(CIPHERTEXT_BYTES)
                    .put(BigIntegers.asUnsignedByteArray(VALUE_BYTES, value.number()))
                    .putLong(value.blinders())
                    .put((byte) (value.isText() ? 1 : 0))
                    .array();
        }

        @Override
        public Ciphertext decode(byte[] encoded) {
            return new Value(
                    new BigInteger(1, encoded, 0, VALUE_BYTES),
                    ByteBuffer.wrap(encoded).getLong(VALUE_BYTES),
                    encoded[CIPHERTEXT_BYTES - 1] == 1,
                    false);
        }
    }
}
