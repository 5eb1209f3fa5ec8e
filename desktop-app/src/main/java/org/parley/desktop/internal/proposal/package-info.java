/** The forms that propose a meeting and change it. What they collect is checked by the client. */
@NullMarked
package org.parley.desktop.internal.proposal;

import org.jspecify.annotations.NullMarked;
