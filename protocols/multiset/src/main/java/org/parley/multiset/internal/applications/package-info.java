/** Protocols that use nothing but the public API. They double as examples of it. */
@NullMarked
package org.parley.multiset.internal.applications;

import org.jspecify.annotations.NullMarked;
