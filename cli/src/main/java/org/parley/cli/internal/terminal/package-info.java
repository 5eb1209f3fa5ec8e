/** What all commands share: the streams, common flags, the files that users name, and results as text and JSON. */
@NullMarked
package org.parley.cli.internal.terminal;

import org.jspecify.annotations.NullMarked;
