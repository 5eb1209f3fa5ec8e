/** Boolean circuits, and Yao's protocol for computing them between two parties. Start with {@link org.parley.garbled.Yao}. */
@NullMarked
package org.parley.garbled;

import org.jspecify.annotations.NullMarked;
