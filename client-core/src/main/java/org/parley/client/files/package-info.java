/**
 * Reads the files that users bring, for every front end: text, lists, numbers and tables of ranks. What a file leaves
 * open is settled by {@link org.parley.client.files.FileOptions} or refused, and no message quotes a value.
 */
@NullMarked
package org.parley.client.files;

import org.jspecify.annotations.NullMarked;
