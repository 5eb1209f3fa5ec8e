/** What the desktop and the phone app share above the facades: snapshots for a UI thread, answers and proposals in the making, and what to say and offer in each state. Nothing here knows a widget. */
@NullMarked
package org.parley.app.spi;

import org.jspecify.annotations.NullMarked;
