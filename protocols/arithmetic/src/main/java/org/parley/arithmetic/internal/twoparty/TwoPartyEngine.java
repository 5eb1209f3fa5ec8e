package org.parley.arithmetic.internal.twoparty;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.TwoPartyArithmetic;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;

/** The suite's algorithms as steps. A party that does not compute carries zeros, and skips the steps of those who do. */
public final class TwoPartyEngine implements TwoPartyArithmetic {
    private final Party party;
    private final String name;
    private final WordRing ring;
    private final List<Integer> computers;
    private final int keyBits;
    private final boolean computing;
    private final boolean first;
    private final int partner;
    private final Triples triples = new Triples();
    private @Nullable PaillierProducts paillier;
    private int calls;

    public TwoPartyEngine(Party party, String name, int bits, List<Integer> computers, int keyBits) {
        ArgumentChecks.parties(party, computers);
        this.party = party;
        this.name = name;
        this.ring = new WordRing(bits);
        this.computers = computers;
        this.keyBits = keyBits;
        this.computing = computers.contains(party.index());
        this.first = computers.get(0) == party.index();
        this.partner = computers.get(first ? 1 : 0);
    }

    @Override
    public BigInteger modulus() {
        return ring.modulus();
    }

    /** Algorithm 2. The random share travels as its seed. */
    @Override
    public List<Secrets> input(List<Integer> owners, int count, List<BigInteger> mine) {
        ArgumentChecks.parties(party, owners);
        String step = step("input");
        long[] own = owners.contains(party.index()) ? deal(step, count, mine) : new long[ArgumentChecks.count(count)];
        return Lists.map(owners, owner -> {
            if (!computing) {
                return secrets(new long[count]);
            } else if (owner == party.index()) {
                return secrets(own);
            }
            return secrets(
                    getsSeedFrom(owner) == party.index()
                            ? ring.random(party.receive(owner, step, Codecs.SEED), count)
                            : party.receive(owner, step, ring.codec(count)));
        });
    }

    private long[] deal(String step, int count, List<BigInteger> values) {
        ArgumentChecks.sameSize(count, values.size());
        Seed seed = party.keep(step + "/seed", Codecs.SEED, Seed::random);
        long[] rest = WordRing.subtract(WordRing.words(values), ring.random(seed, count));
        party.send(getsSeedFrom(party.index()), step, Codecs.SEED, () -> seed);
        if (!computing) {
            party.send(computers.get(0), step, ring.codec(count), () -> rest);
        }
        return rest;
    }

    private int getsSeedFrom(int owner) {
        return computers.get(computers.get(1) == owner ? 0 : 1);
    }

    @Override
    public Secrets constant(List<BigInteger> values) {
        return secrets(first ? WordRing.words(values) : new long[values.size()]);
    }

    @Override
    public Secrets random(int count) {
        String step = step("random");
        long[] none = new long[ArgumentChecks.count(count)];
        return secrets(computing ? ring.random(party.keep(step, Codecs.SEED, Seed::random), count) : none);
    }

    /** Algorithm 1. */
    @Override
    public Secrets reshare(Secrets secrets) {
        long[] shares = WordShares.of(this, secrets);
        String step = step("reshare");
        if (!computing) {
            return secrets;
        }
        Seed mine = party.keep(step + "/seed", Codecs.SEED, Seed::random);
        party.send(partner, step, Codecs.SEED, () -> mine);
        Seed theirs = party.receive(partner, step, Codecs.SEED);
        return secrets(WordRing.subtract(
                WordRing.add(shares, ring.random(mine, shares.length)), ring.random(theirs, shares.length)));
    }

    @Override
    public List<BigInteger> open(Secrets secrets) {
        return openTo(party.setup().everyone(), secrets).orElseThrow(IllegalStateException::new);
    }

    /** Algorithm 3. Resharing hides the shares only from a receiver who holds neither, so it is done only for one. */
    @Override
    public Optional<List<BigInteger>> openTo(List<Integer> receivers, Secrets secrets) {
        ArgumentChecks.parties(party, receivers);
        long[] shares = WordShares.of(this, computers.containsAll(receivers) ? secrets : reshare(secrets));
        return exchange(step("open"), receivers, shares)
                .map(values -> Lists.tabulate(values.length, i -> BigInteger.valueOf(ring.signed(values[i]))));
    }

    private Optional<long[]> exchange(String step, List<Integer> receivers, long[] shares) {
        Codec<long[]> codec = ring.codec(shares.length);
        for (int receiver : receivers) {
            if (computing && receiver != party.index()) {
                party.send(receiver, step, codec, () -> shares);
            }
        }
        if (!receivers.contains(party.index())) {
            return Optional.empty();
        }
        List<long[]> both =
                computing ? List.of(shares, party.receive(partner, step, codec)) : party.gather(computers, step, codec);
        return Optional.of(WordRing.add(both.get(0), both.get(1)));
    }

    @Override
    public void prepare(int products) {
        String step = step("triples");
        if (ArgumentChecks.count(products) > triples.size() && computing) {
            triples.add(party.withdraw(step, partner, kind(), ring.codec(3), products - triples.size()));
            if (products > triples.size()) {
                triples.add(makeTriples(step, products - triples.size()));
            }
        }
    }

    @Override
    public void stockUp(int count) {
        String step = step("triples");
        if (ArgumentChecks.count(count) > 0 && computing) {
            List<long[]> made = makeTriples(step, count);
            party.deposit(step, partner, kind(), ring.codec(3), () -> made);
        }
    }

    /** Algorithm 7. */
    private List<long[]> makeTriples(String step, int count) {
        Seed seed = party.keep(step + "/seed", Codecs.SEED, Seed::random);
        long[] x = ring.random(seed.derive("x", 0), count);
        long[] y = ring.random(seed.derive("y", 0), count);
        long[] z = paillier().multiply(step, x, y);
        return Lists.tabulate(count, i -> new long[] {x[i], y[i], z[i]});
    }

    @Override
    public Secrets multiply(Secrets left, Secrets right) {
        long[] a = WordShares.of(this, left);
        long[] b = WordShares.of(this, right);
        ArgumentChecks.sameSize(a.length, b.length);
        prepare(a.length);
        String step = step("multiply");
        UnaryOperator<long[]> open =
                masked -> exchange(step, computers, masked).orElseThrow(IllegalStateException::new);
        return computing ? secrets(triples.multiply(a, b, first, open)) : left;
    }

    @Override
    public Secrets multiplyDirectly(Secrets left, Secrets right) {
        long[] a = WordShares.of(this, left);
        long[] b = WordShares.of(this, right);
        ArgumentChecks.sameSize(a.length, b.length);
        String step = step("multiply");
        return computing ? secrets(paillier().multiply(step, a, b)) : left;
    }

    @Override
    public long[] shares(Secrets secrets) {
        return Arrays.stream(WordShares.of(this, secrets)).map(ring::signed).toArray();
    }

    @Override
    public Secrets fromShares(long[] shares) {
        return secrets(computing ? shares.clone() : new long[shares.length]);
    }

    private PaillierProducts paillier() {
        if (paillier == null) {
            paillier = new PaillierProducts(party, partner, ring, keyBits, name + "/key");
        }
        return paillier;
    }

    /** Triples are as safe as the key that they were made under, so each key size has its own stock. */
    private String kind() {
        return "triples-" + ring.bits() + "-" + keyBits;
    }

    private Secrets secrets(long[] shares) {
        return new WordShares(this, shares);
    }

    private String step(String what) {
        return name + "/" + ++calls + "/" + what;
    }
}
