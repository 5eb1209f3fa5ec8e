/**
 * Multi-party reconciliation on ordered sets (Neugebauer, Meyer and Wetzel): the common element whose lowest rank (MR)
 * or sum of ranks (SR) is highest. Each rule comes set-based (sb) and round-based (rb).
 */
@NullMarked
package org.parley.multiset.internal.mpros;

import org.jspecify.annotations.NullMarked;
