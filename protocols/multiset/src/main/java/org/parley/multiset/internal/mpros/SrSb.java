package org.parley.multiset.internal.mpros;

import static org.parley.multiset.Expression.intersection;
import static org.parley.multiset.Expression.ranking;
import static org.parley.multiset.Expression.set;
import static org.parley.multiset.Expression.union;

import java.util.List;
import org.parley.api.Input;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/**
 * Sum of ranks, set-based: the first Rd_t((S₁ ∪ … ∪ Sₙ) ∩ S′₁ ∩ … ∩ S′ₙ) that is not empty, for t = nk − 1 … n − 1. S′ᵢ
 * holds each of party i's elements nk times, so it drops what is not common and caps no sum.
 */
public final class SrSb extends Reconciliation {
    public SrSb() {
        super("sr-sb");
    }

    @Override
    protected Query query(Setup setup) {
        int n = setup.parties();
        int k = setup.size();
        Expression sums = union(setup, party -> ranking(party, k));
        Expression common = intersection(setup, party -> set(party, k, n * k, Input::lines));
        return Query.best(n * k, n, score -> sums.intersect(common).reduce(score - 1));
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the common elements whose sum of ranks is highest, and that sum."
                + (setup.parties() == 2 ? " With two parties, that gives away the other's rank for them." : "")
                + RELAY_LEARNS;
    }

    @Override
    protected List<MultisetProtocol> alternatives() {
        return List.of(new MrSb());
    }
}
