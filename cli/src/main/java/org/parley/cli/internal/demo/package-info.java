/** Sample people on servers of their own, for {@code parley demo}. */
@NullMarked
package org.parley.cli.internal.demo;

import org.jspecify.annotations.NullMarked;
