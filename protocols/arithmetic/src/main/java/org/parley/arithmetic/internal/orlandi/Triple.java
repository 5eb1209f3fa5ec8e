package org.parley.arithmetic.internal.orlandi;

import java.util.List;
import org.parley.crypto.internal.Lists;

/** [a], [b] and [c], where c is meant to be a·b. */
record Triple(Share a, Share b, Share c) {
    static List<Triple> zip(List<Share> a, List<Share> b, List<Share> c) {
        return Lists.tabulate(a.size(), i -> new Triple(a.get(i), b.get(i), c.get(i)));
    }
}
