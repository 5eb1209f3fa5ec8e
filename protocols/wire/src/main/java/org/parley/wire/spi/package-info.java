/**
 * The values that all of the wire protocol is built from: bytes, named fields, ids, links and refusals. The formats
 * are promised in docs/wire.md; these classes are not.
 */
@NullMarked
package org.parley.wire.spi;

import org.jspecify.annotations.NullMarked;
