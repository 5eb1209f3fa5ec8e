package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;

/** One party's shares of a vector, with their commitments. */
final class Committed implements Secrets {
    private final OrlandiEngine engine;
    private final List<CommittedShare> shares;

    Committed(OrlandiEngine engine, List<CommittedShare> shares) {
        this.engine = engine;
        this.shares = shares;
    }

    static List<CommittedShare> of(OrlandiEngine engine, Secrets secrets) {
        if (secrets instanceof Committed committed && committed.engine == engine) {
            return committed.shares;
        }
        throw new IllegalArgumentException("These secrets belong to another engine.");
    }

    @Override
    public int size() {
        return shares.size();
    }

    @Override
    public Secrets plus(Secrets other) {
        return new Committed(engine, CommittedShare.add(shares, of(engine, other)));
    }

    @Override
    public Secrets minus(Secrets other) {
        return new Committed(engine, CommittedShare.subtract(shares, of(engine, other)));
    }

    @Override
    public Secrets times(List<BigInteger> factors) {
        ArgumentChecks.sameSize(size(), factors.size());
        return new Committed(engine, CommittedShare.combine(Lists.map(Pedersen.weigh(factors, shares), List::of)));
    }

    @Override
    public Secrets sum() {
        return new Committed(engine, CommittedShare.combine(List.of(Lists.map(shares, Term::of))));
    }

    @Override
    public Secrets slice(int from, int to) {
        ArgumentChecks.slice(from, to, size());
        return new Committed(engine, shares.subList(from, to));
    }

    @Override
    public Secrets concat(Secrets other) {
        List<CommittedShare> both = new ArrayList<>(shares);
        both.addAll(of(engine, other));
        return new Committed(engine, both);
    }

    @Override
    public String toString() {
        return "Secrets[" + size() + "]";
    }
}
