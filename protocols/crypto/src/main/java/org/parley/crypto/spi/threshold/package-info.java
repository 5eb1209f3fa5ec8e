/**
 * What both cryptosystems share: Shamir sharing, the format of a key share, and proven decryption shares. In either
 * scheme a party's decryption share is one group element times its secret.
 */
@NullMarked
package org.parley.crypto.spi.threshold;

import org.jspecify.annotations.NullMarked;
