package org.parley.arithmetic.internal.twoparty;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.Checks;

/** One party's shares of a vector. Adding and subtracting them is Algorithm 4. */
final class Words implements Secrets {
    private final TwoPartyEngine engine;
    private final long[] shares;

    Words(TwoPartyEngine engine, long[] shares) {
        this.engine = engine;
        this.shares = shares;
    }

    static long[] of(TwoPartyEngine engine, Secrets secrets) {
        if (secrets instanceof Words words && words.engine == engine) {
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
        return new Words(engine, Ring.add(shares, of(engine, other)));
    }

    @Override
    public Secrets minus(Secrets other) {
        return new Words(engine, Ring.subtract(shares, of(engine, other)));
    }

    @Override
    public Secrets times(List<BigInteger> factors) {
        Checks.sameSize(size(), factors.size());
        long[] products = Ring.words(factors);
        for (int i = 0; i < products.length; i++) {
            products[i] *= shares[i];
        }
        return new Words(engine, products);
    }

    @Override
    public Secrets sum() {
        return new Words(engine, new long[] {Arrays.stream(shares).sum()});
    }

    @Override
    public Secrets slice(int from, int to) {
        Checks.slice(from, to, size());
        return new Words(engine, Arrays.copyOfRange(shares, from, to));
    }

    @Override
    public Secrets concat(Secrets other) {
        return new Words(engine, Ring.concat(shares, of(engine, other)));
    }

    @Override
    public String toString() {
        return "Secrets[" + size() + "]";
    }
}
