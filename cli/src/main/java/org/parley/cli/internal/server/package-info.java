/** The commands that run and administer servers. */
@NullMarked
package org.parley.cli.internal.server;

import org.jspecify.annotations.NullMarked;
