package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Costs;
import org.parley.crypto.EncryptionKey;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;

/** A key's batch operations, cut into tasks for the worker pool. */
final class Cipher {
    private static final int MICROS_IN_A_TASK = 150_000;
    /** Bounds the memory that one task's terms take. */
    private static final int TERMS_IN_A_TASK = 100_000;
    /** Smaller batches lose too much of their shared precomputation. */
    private static final int SMALLEST_TASK = 16;

    private static final int LIGHT_TASK = 2048;

    /** Work on the items from {@code from} up to but not including {@code to}. */
    interface Slice<T> {
        List<T> compute(int from, int to);
    }

    private final Party party;
    private final EncryptionKey key;
    private final Costs costs;

    Cipher(Party party, EncryptionKey key, Costs costs) {
        this.party = party;
        this.key = key;
        this.costs = costs;
    }

    Codec<Ciphertext> codec() {
        return Codec.bytes(costs.ciphertextBytes()).map(key::decode, key::encode);
    }

    Codec<List<Ciphertext>> codec(long count) {
        return codec().times(Math.toIntExact(count));
    }

    int blockBytes() {
        return costs.blockBytes();
    }

    List<Ciphertext> encrypt(List<BigInteger> numbers) {
        return sliced(numbers.size(), taskSize(1), (from, to) -> key.encrypt(numbers.subList(from, to)));
    }

    List<Ciphertext> encryptBlocks(List<byte[]> blocks) {
        return sliced(blocks.size(), taskSize(1), (from, to) -> key.encryptBlocks(blocks.subList(from, to)));
    }

    List<Ciphertext> rerandomize(List<Ciphertext> values) {
        return sliced(values.size(), taskSize(1), (from, to) -> key.rerandomize(values.subList(from, to)));
    }

    List<Plaintext> plaintexts(List<BigInteger> numbers) {
        return sliced(numbers.size(), taskSize(1), (from, to) -> key.plaintexts(numbers.subList(from, to)));
    }

    /** The value of {@code count} sums of about {@code terms} terms each, which are made only when they are needed. */
    List<Ciphertext> combine(int count, int terms, IntFunction<List<Term<Ciphertext>>> sum) {
        return sliced(
                count,
                taskSize(terms),
                (from, to) ->
                        key.combine(IntStream.range(from, to).mapToObj(sum).collect(toList())));
    }

    List<Plaintext> combinePlaintexts(int count, int terms, IntFunction<List<Term<Plaintext>>> sum) {
        return sliced(
                count,
                taskSize(terms),
                (from, to) -> key.combinePlaintexts(
                        IntStream.range(from, to).mapToObj(sum).collect(toList())));
    }

    /** Each value times the scalar at its place. */
    List<Ciphertext> multiply(List<Ciphertext> values, List<BigInteger> scalars) {
        return combine(values.size(), 1, i -> List.of(new Term<>(scalars.get(i), values.get(i))));
    }

    /** Each value times a fresh random scalar, fit to send: zero stays zero, and all else becomes noise. */
    List<Ciphertext> blind(List<Ciphertext> values) {
        return rerandomize(combine(
                values.size(), 1, i -> List.of(new Term<>(Randomness.nonZeroBelow(key.modulus()), values.get(i)))));
    }

    /** Light work on each of many items. */
    <T> List<T> each(int count, IntFunction<T> item) {
        return sliced(count, LIGHT_TASK, (from, to) -> Lists.tabulate(to - from, i -> item.apply(from + i)));
    }

    /** The element-wise sum. Shorter lists count as padded with zeros. */
    List<Ciphertext> add(List<List<Ciphertext>> lists) {
        if (lists.size() == 1) {
            return lists.get(0);
        }
        return combine(lists.stream().mapToInt(List::size).max().orElse(0), 1, i -> column(lists, i));
    }

    static List<Term<Ciphertext>> column(List<List<Ciphertext>> lists, int index) {
        return lists.stream()
                .filter(list -> index < list.size())
                .map(list -> Term.of(list.get(index)))
                .collect(toList());
    }

    /** How many items of so many terms make one task. All parties get the same number. */
    int taskSize(int terms) {
        double micros = costs.multiplyMicros() * (1 + terms / 8.0);
        int affordable = Math.max(SMALLEST_TASK, (int) (MICROS_IN_A_TASK / micros));
        return Math.max(1, Math.min(affordable, TERMS_IN_A_TASK / Math.max(1, terms)));
    }

    <T> List<T> sliced(int count, int size, Slice<T> slice) {
        return flatten(party.parallel(
                (count + size - 1) / size, task -> slice.compute(task * size, Math.min(count, (task + 1) * size))));
    }

    /** So many lists of one length. */
    static <T> List<List<T>> split(List<T> values, int count) {
        int length = values.size() / count;
        return Lists.tabulate(count, i -> values.subList(i * length, (i + 1) * length));
    }

    static <T> List<T> flatten(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).collect(toList());
    }
}
