/** A meeting's log: how it is written, how its state follows from it, and the turns that this user takes in it. */
@NullMarked
package org.parley.client.meeting.internal;

import org.jspecify.annotations.NullMarked;
