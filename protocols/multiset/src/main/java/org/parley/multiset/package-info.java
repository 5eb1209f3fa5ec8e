/**
 * Private intersection, union and reduction of the parties' multisets, after Kissner and Song. To write a protocol,
 * extend {@link org.parley.multiset.MultisetProtocol} and state an {@link org.parley.multiset.Expression}.
 */
@NullMarked
package org.parley.multiset;

import org.jspecify.annotations.NullMarked;
