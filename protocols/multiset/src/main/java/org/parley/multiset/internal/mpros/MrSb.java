package org.parley.multiset.internal.mpros;

import static org.parley.multiset.Expression.intersection;
import static org.parley.multiset.Expression.ranking;

import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.Query;

/** Minimum of ranks, set-based: the first Rd_t(S₁ ∩ … ∩ Sₙ) that is not empty, for t = k − 1 … 0. */
public final class MrSb extends Reconciliation {
    public MrSb() {
        super("mr-sb");
    }

    @Override
    protected Query query(Setup setup) {
        int k = setup.size();
        Expression common = intersection(setup, party -> ranking(party, k));
        return Query.best(k, 1, score -> common.reduce(score - 1));
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the common elements whose lowest rank is highest, and that rank, but not who gave it."
                + RELAY_LEARNS;
    }
}
