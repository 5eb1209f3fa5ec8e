package org.parley.multiset.internal.mpros;

import java.util.List;
import java.util.stream.IntStream;
import org.parley.api.Setup;
import org.parley.multiset.MultisetProtocol;

/** Sum of ranks, round-based. */
public final class SrRb extends RoundBased {
    public SrRb() {
        super("sr-rb");
    }

    @Override
    int score(IntStream ranks) {
        return ranks.sum();
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the common elements whose sum of ranks is highest, and the rank that each party gave them."
                + RELAY_LEARNS;
    }

    @Override
    protected List<MultisetProtocol> alternatives() {
        return List.of(new SrSb(), new MrSb());
    }
}
