/** What curves and modular arithmetic have in common. Nothing in or below this package is promised to users. */
@NullMarked
package org.parley.crypto.spi;

import org.jspecify.annotations.NullMarked;
