package org.parley.multiset.internal.mpros;

import java.util.List;
import java.util.stream.IntStream;
import org.parley.api.Setup;
import org.parley.multiset.MultisetProtocol;

/** Minimum of ranks, round-based. */
public final class MrRb extends RoundBased {
    public MrRb() {
        super("mr-rb");
    }

    @Override
    int score(IntStream ranks) {
        return ranks.min().orElse(0);
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the common elements whose lowest rank is highest, and the rank that each party gave them."
                + RELAY_LEARNS;
    }

    @Override
    protected List<MultisetProtocol> alternatives() {
        return List.of(new MrSb());
    }
}
