/** Garbling, oblivious transfer, the Bristol Fashion reader and the {@code yao} protocol. */
@NullMarked
package org.parley.garbled.internal;

import org.jspecify.annotations.NullMarked;
