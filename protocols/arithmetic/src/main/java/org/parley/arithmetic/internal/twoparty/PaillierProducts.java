package org.parley.arithmetic.internal.twoparty;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.PaillierModulus;
import org.parley.crypto.spi.paillier.PaillierPrimes;

/**
 * Algorithm 6, of which Algorithm 5 is the case of one value: shares of a·b = a₁b₁ + (a₁b₂ + b₁a₂) + a₂b₂, where the
 * middle is computed under encryption and masked.
 *
 * <p>Each party holds the key for half of every batch. It encrypts its shares already shifted to their slots of the packed
 * reply, which costs it nothing and leaves the other party one simultaneous exponentiation with short exponents.
 */
final class PaillierProducts {
    /** Masks are this much longer than what they hide. */
    private static final int SIGMA = 112;

    /** Products in one step. Halves fill whole replies under a 2048-bit key, and a message is about 450 KB. */
    private static final int BATCH = 880;

    private record Range(int from, int to) {
        int size() {
            return to - from;
        }
    }

    private final Party party;
    private final int partner;
    private final WordRing ring;
    private final int slotBits;
    private final int slots;
    private final PaillierPrimes key;
    private final Supplier<PaillierModulus> partnersKey;

    /** Posts this party's public key under {@code keyStep}. */
    PaillierProducts(Party party, int partner, WordRing ring, int keyBits, String keyStep) {
        this.party = party;
        this.partner = partner;
        this.ring = ring;
        this.slotBits = 2 * ring.bits() + 2 + SIGMA;
        this.slots = (keyBits - 1) / slotBits;
        this.key = party.post(keyStep, Codecs.publicKey(keyBits), Codecs.privateKey(keyBits), () -> {
            PaillierPrimes fresh =
                    party.parallel(1, i -> PaillierPrimes.generate(keyBits)).get(0);
            return new Draft<>(fresh.publicKey(), fresh);
        });
        this.partnersKey = () -> party.receive(partner, keyStep, Codecs.publicKey(keyBits));
    }

    /** Two rounds, however many batches there are. */
    long[] multiply(String step, long[] a, long[] b) {
        int batches = (a.length + BATCH - 1) / BATCH;
        List<Range> mine = Lists.tabulate(batches, batch -> half(batch, a.length, party.index() < partner));
        List<Range> theirs = Lists.tabulate(batches, batch -> half(batch, a.length, party.index() > partner));
        long[] products = new long[a.length];
        Arrays.setAll(products, i -> a[i] * b[i]);
        for (int batch = 0; batch < batches; batch++) {
            party.progress("Encrypting shares", batch, batches);
            offer(step + "/offer/" + batch, mine.get(batch), a, b);
        }
        PaillierModulus theirKey = partnersKey.get();
        for (int batch = 0; batch < batches; batch++) {
            party.progress("Multiplying under encryption", batch, batches);
            Range range = theirs.get(batch);
            List<BigInteger> masks = masks(reply(step, batch, theirKey, range, a, b), range);
            for (int i = 0; i < range.size(); i++) {
                products[range.from() + i] -= masks.get(i).longValue();
            }
        }
        for (int batch = 0; batch < batches; batch++) {
            party.progress("Decrypting products", batch, batches);
            Range range = mine.get(batch);
            long[] masked = unpack(step + "/reply/" + batch, range.size());
            for (int i = 0; i < range.size(); i++) {
                products[range.from() + i] += masked[i];
            }
        }
        return products;
    }

    private static Range half(int batch, int total, boolean first) {
        int from = batch * BATCH;
        int to = Math.min(total, from + BATCH);
        int middle = from + (to - from + 1) / 2;
        return first ? new Range(from, middle) : new Range(middle, to);
    }

    private void offer(String step, Range range, long[] a, long[] b) {
        party.post(
                step,
                Codecs.ciphertext(key.publicKey()).times(2).times(range.size()),
                () -> party.parallel(
                        range.size(),
                        i -> List.of(
                                key.encrypt(inSlot(ring.unsigned(a[range.from() + i]), i)),
                                key.encrypt(inSlot(ring.unsigned(b[range.from() + i]), i)))));
    }

    /** Returns the seed of the masks. */
    private Seed reply(String step, int batch, PaillierModulus theirKey, Range range, long[] a, long[] b) {
        Codec<BigInteger> ciphertext = Codecs.ciphertext(theirKey);
        return party.post(step + "/reply/" + batch, ciphertext.times(packs(range.size())), Codecs.SEED, () -> {
            List<List<BigInteger>> offer = party.receive(
                    partner, step + "/offer/" + batch, ciphertext.times(2).times(range.size()));
            Seed seed = Seed.random();
            List<BigInteger> masks = masks(seed, range);
            List<BigInteger> replies = party.parallel(packs(range.size()), pack -> {
                List<Term<BigInteger>> terms = new ArrayList<>();
                BigInteger mask = ZERO;
                for (int i = pack * slots; i < Math.min(range.size(), (pack + 1) * slots); i++) {
                    terms.add(new Term<>(
                            ring.unsigned(b[range.from() + i]), offer.get(i).get(0)));
                    terms.add(new Term<>(
                            ring.unsigned(a[range.from() + i]), offer.get(i).get(1)));
                    mask = mask.add(inSlot(masks.get(i), i));
                }
                return theirKey.rerandomize(theirKey.addPlain(theirKey.combine(terms), mask));
            });
            return new Draft<>(replies, seed);
        });
    }

    private long[] unpack(String step, int count) {
        return party.checkpoint(step, ring.codec(count), () -> {
            List<BigInteger> replies = party.receive(
                    partner, step, Codecs.ciphertext(key.publicKey()).times(packs(count)));
            List<BigInteger> packed = party.parallel(replies.size(), i -> key.decrypt(replies.get(i)));
            long[] masked = new long[count];
            Arrays.setAll(
                    masked,
                    i -> packed.get(i / slots).shiftRight(i % slots * slotBits).longValue());
            return masked;
        });
    }

    /** One bit short of a slot, so that adding the cross terms never carries into the next. */
    private List<BigInteger> masks(Seed seed, Range range) {
        return seed.bits(slotBits - 1, range.size());
    }

    private BigInteger inSlot(BigInteger value, int index) {
        return value.shiftLeft(index % slots * slotBits);
    }

    private int packs(int count) {
        return (count + slots - 1) / slots;
    }
}
