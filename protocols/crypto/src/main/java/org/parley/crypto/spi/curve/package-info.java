/**
 * Prime-order curve groups whose operations take whole batches, so that many affine additions share one field
 * inversion. All of it runs in variable time and is meant for scalars that live for one run.
 */
@NullMarked
package org.parley.crypto.spi.curve;

import org.jspecify.annotations.NullMarked;
