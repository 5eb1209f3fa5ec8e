package org.parley.arithmetic.internal.twoparty;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.ArgumentChecks;

/** One party's shares of a vector. Adding and subtracting them is Algorithm 4. */
final class WordShares implements Secrets {
    private final TwoPartyEngine engine;
    private final long[] shares;

    WordShares(TwoPartyEngine engine, long[] shares) {
        this.engine = engine;
        this.shares = shares;
    }

    static long[] of(TwoPartyEngine engine, Secrets secrets) {
        if (secrets instanceof WordShares words && words.engine == engine) {
            return words.shares;
        }
        throw new IllegalArgumentException("These secrets belong to another engine.");
    }

    @Override
    public int size() {
        return shares.length;
    }

    @Override
    public Secrets plus(Secrets other) {
        return new WordShares(engine, WordRing.add(shares, of(engine, other)));
    }

    @Override
    public Secrets minus(Secrets other) {
        return new WordShares(engine, WordRing.subtract(shares, of(engine, other)));
    }

    @Override
    public Secrets times(List<BigInteger> factors) {
        ArgumentChecks.sameSize(size(), factors.size());
        long[] products = WordRing.words(factors);
        for (int i = 0; i < products.length; i++) {
            products[i] *= shares[i];
        }
        return new WordShares(engine, products);
    }

    @Override
    public Secrets sum() {
        return new WordShares(engine, new long[] {Arrays.stream(shares).sum()});
    }

    @Override
    public Secrets slice(int from, int to) {
        ArgumentChecks.slice(from, to, size());
        return new WordShares(engine, Arrays.copyOfRange(shares, from, to));
    }

    @Override
    public Secrets concat(Secrets other) {
        return new WordShares(engine, WordRing.concat(shares, of(engine, other)));
    }

    @Override
    public String toString() {
        return "Secrets[" + size() + "]";
    }
}
