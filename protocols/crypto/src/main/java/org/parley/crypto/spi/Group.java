package org.parley.crypto.spi;

import java.math.BigInteger;
import java.util.List;
import org.parley.crypto.Term;

/** An abelian group, written additively, whose elements are immutable and compared with {@code equals}. */
public interface Group<E> {
    int elementBytes();

    byte[] encode(E element);

    /** Reads an element, or throws {@link IllegalArgumentException} if the bytes are none. */
    E decode(byte[] encoded);

    /** The value of each sum, in variable time. Terms that hold the same object share a table. */
    List<E> combine(List<List<Term<E>>> sums);

    /** One scalar applied to many elements. */
    default List<E> multiply(List<E> elements, BigInteger scalar) {
        return combine(Lists.map(elements, element -> List.of(new Term<>(scalar, element))));
    }
}
