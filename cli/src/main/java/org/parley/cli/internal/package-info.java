/**
 * The {@code parley} command: it parses arguments, calls the other modules and prints what they answer. Its flags and
 * JSON are promised to users; its classes are not.
 */
@NullMarked
package org.parley.cli.internal;

import org.jspecify.annotations.NullMarked;
