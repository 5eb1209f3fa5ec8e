/** Private comparisons, votes and auctions: starting, joining and following runs. */
@NullMarked
package org.parley.desktop.internal.run;

import org.jspecify.annotations.NullMarked;
