package org.parley.arithmetic.internal.orlandi;

import java.util.List;
import org.parley.crypto.spi.Lists;

/** [a], [b] and [c], where c is meant to be a·b. */
record Triple(CommittedShare a, CommittedShare b, CommittedShare c) {
    static List<Triple> zip(List<CommittedShare> a, List<CommittedShare> b, List<CommittedShare> c) {
        return Lists.tabulate(a.size(), i -> new Triple(a.get(i), b.get(i), c.get(i)));
    }
}
