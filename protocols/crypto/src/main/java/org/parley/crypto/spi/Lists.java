package org.parley.crypto.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.parley.crypto.Term;

/** Element-wise work on batches. */
public final class Lists {
    private Lists() {}

    public static <A, B> List<B> map(List<A> values, Function<? super A, ? extends B> function) {
        return tabulate(values.size(), i -> function.apply(values.get(i)));
    }

    public static <T> List<T> tabulate(int count, IntFunction<? extends T> function) {
        List<T> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            values.add(function.apply(i));
        }
        return values;
    }

    /** The same sums over other values. */
    public static <A, B> List<List<Term<B>>> mapTerms(List<List<Term<A>>> sums, Function<A, B> function) {
        return map(sums, sum -> map(sum, term -> new Term<>(term.weight(), function.apply(term.value()))));
    }
}
