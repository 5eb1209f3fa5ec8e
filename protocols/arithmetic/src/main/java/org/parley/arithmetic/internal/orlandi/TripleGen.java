package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.ModulusProof;
import org.parley.crypto.spi.paillier.PaillierModulus;
import org.parley.crypto.spi.paillier.PaillierPrimes;

/**
 * A batch of TripleGen, two triples to a pair. Party i gets its share of c = Σ aᵢ·bⱼ from replies Enc(aᵢ·bⱼ + mask), one
 * ciphertext for each pair. Until they have been tested, cheaters may have spoilt these triples or learnt about them.
 *
 * <p>Each batch has a fresh key. A cheater can multiply an old ciphertext into a reply, and the failing TripleTest then
 * opens its plaintext; that must never be part of a triple that is in use.
 */
public final class TripleGen {
    private record Own(PaillierPrimes key, Seed seed) {}

    /** This party's shares of c, and for each pair the sum of the replies' plaintexts. */
    record Products(List<Opening> c, List<BigInteger> received) {
        @Override
        public String toString() {
            return "Products[redacted]";
        }
    }

    private final Commands commands;
    private final Party party;
    private final String step;
    private final int pairs;
    private final int keyBits;
    private final Own own;
    private final List<Offer> offers;
    private final Products products;
    private final List<Triple> triples;

    /** Takes three rounds. */
    public TripleGen(Commands commands, String step, int pairs, int keyBits) {
        this.commands = commands;
        this.party = commands.party;
        this.step = step;
        this.pairs = pairs;
        this.keyBits = keyBits;
        Broadcast.Round offering = commands.broadcast.round(step + "/offer");
        this.own = offer(offering);
        this.offers = checkOffers(offering);
        Broadcast.Round replying = commands.broadcast.round(step + "/reply");
        commands.others().forEach(other -> reply(replying, other));
        Broadcast.Round committing = commands.broadcast.round(step + "/product");
        this.products = commit(replying, committing);
        List<CommittedShare> c = CommittedShare.zip(products.c(), commands.sumOfCommitments(committing, 2 * pairs));
        List<CommittedShare> factors = CommittedShare.zip(
                factors(own.seed()),
                Commitments.sums(Lists.map(offers, offer -> offer.factors().points())));
        this.triples = Triple.zip(factors.subList(0, 2 * pairs), factors.subList(2 * pairs, 4 * pairs), c);
    }

    /** Those of pair k are at 2k and 2k + 1. */
    List<Triple> triples() {
        return triples;
    }

    private Own offer(Broadcast.Round round) {
        Codec<Own> note = Codecs.both(Codecs.privateKey(keyBits), Own::key, Codecs.SEED, Own::seed, Own::new);
        Seed context = round.context(party.index());
        return round.post(Offer.codec(keyBits, pairs), note, () -> {
            PaillierPrimes key =
                    party.parallel(1, i -> PaillierPrimes.generate(keyBits)).get(0);
            Seed seed = Seed.random();
            Offer offer = new Offer(
                    key.publicKey(),
                    ModulusProof.prove(key, context.bytes()),
                    party.parallel(pairs, k -> pair(seed, k).encrypted(key.publicKey(), key::encrypt)),
                    Commitments.to(factors(seed), context));
            return new Draft<>(offer, new Own(key, seed));
        });
    }

    private List<Offer> checkOffers(Broadcast.Round round) {
        Codec<Offer> codec = Offer.codec(keyBits, pairs);
        return round.receive(codec, codec.times(party.setup().parties()), posted -> {
            Commitments.verified(round, party.setup().everyone(), Lists.map(posted, Offer::factors));
            for (int other : commands.others()) {
                if (!posted.get(other - 1).hasSoundKey(round.context(other))) {
                    throw new ProtocolFault(other, "sent a malformed Paillier key or ciphertext.");
                }
            }
            return posted;
        });
    }

    private void reply(Broadcast.Round round, int to) {
        Offer offer = offers.get(to - 1);
        PaillierModulus key = offer.key();
        party.progress("Making triples", to - 1, offers.size());
        round.send(
                to,
                Codecs.ciphertext(key).times(pairs),
                () -> party.parallel(pairs, k -> {
                    Pair pair = pair(own.seed(), k);
                    BigInteger product = key.combine(
                            Pedersen.weigh(pair.b(), offer.encrypted().get(k)));
                    return key.rerandomize(key.addPlain(product, Pair.pack(pair.masks(to))));
                }));
    }

    private Products commit(Broadcast.Round replying, Broadcast.Round round) {
        PaillierModulus key = own.key().publicKey();
        Codec<Products> note = Codecs.both(
                Opening.CODEC.times(2 * pairs),
                Products::c,
                Codecs.unsigned(keyBits).times(pairs),
                Products::received,
                Products::new);
        return round.post(Commitments.codec(2 * pairs), note, () -> {
            List<List<BigInteger>> replies =
                    replying.collect(commands.others(), Codecs.ciphertext(key).times(pairs));
            List<BigInteger> received = party.parallel(
                    pairs,
                    k -> own.key()
                            .decrypt(replies.stream().map(each -> each.get(k)).reduce(ONE, key::add)));
            List<BigInteger> values = new ArrayList<>();
            for (int k = 0; k < pairs; k++) {
                values.addAll(sharesOfC(pair(own.seed(), k), received.get(k)));
            }
            List<Opening> c = Opening.blind(values, Seed.random());
            return new Draft<>(Commitments.to(c, round.context(party.index())), new Products(c, received));
        });
    }

    /** aᵢ·bᵢ, plus what the others replied, minus the masks that this party chose. */
    private List<BigInteger> sharesOfC(Pair pair, BigInteger received) {
        List<BigInteger> a = pair.a();
        List<BigInteger> b = pair.b();
        List<List<BigInteger>> masks = Lists.map(commands.others(), pair::masks);
        return Lists.tabulate(
                2,
                slot -> masks.stream()
                        .map(each -> each.get(slot))
                        .reduce(
                                a.get(slot)
                                        .multiply(b.get(slot))
                                        .add(Pair.unpack(received).get(slot)),
                                BigInteger::subtract));
    }

    /**
     * Has everyone show their randomness for some pairs, which are of no use afterwards. It checks what could leak a
     * factor: that each α holds a small a, and that the replies hold just a·b and a small mask. The blinding stays
     * secret, or the commitment to c would tell what a forged reply decrypted to.
     */
    void audit(List<Integer> tested) {
        Codec<List<Seed>> codec = Codecs.SEED.times(tested.size());
        Broadcast.Round round = commands.broadcast.round(step + "/audit");
        round.post(codec, () -> Lists.map(tested, k -> pair(own.seed(), k).seed()));
        round.receive(codec, Codecs.PASSED, shown -> {
            party.parallel(tested.size(), i -> audit(tested.get(i), Lists.map(shown, seeds -> new Pair(seeds.get(i)))));
            return true;
        });
    }

    private boolean audit(int k, List<Pair> shown) {
        List<BigInteger> a = pair(own.seed(), k).a();
        BigInteger expected = ZERO;
        for (int other : commands.others()) {
            Offer offer = offers.get(other - 1);
            Pair pair = shown.get(other - 1);
            if (!pair.encrypted(offer.key(), offer.key()::encrypt)
                    .equals(offer.encrypted().get(k))) {
                throw new ProtocolFault(
                        other, "encrypted another factor than the one it showed, perhaps an oversized one.");
            }
            expected = expected.add(pair.reply(party.index(), a));
        }
        if (!expected.equals(products.received().get(k))) {
            throw new ProtocolFault("A reply in step " + step
                    + " does not fit the randomness shown. Someone has used a wrong or oversized mask.");
        }
        return true;
    }

    private List<Opening> factors(Seed seed) {
        List<BigInteger> values = new ArrayList<>();
        IntStream.range(0, pairs).forEach(k -> values.addAll(pair(seed, k).a()));
        IntStream.range(0, pairs).forEach(k -> values.addAll(pair(seed, k).b()));
        return Opening.blind(values, seed.derive("blinding", 0));
    }

    private static Pair pair(Seed seed, int k) {
        return new Pair(seed.derive("pair", k));
    }
}
