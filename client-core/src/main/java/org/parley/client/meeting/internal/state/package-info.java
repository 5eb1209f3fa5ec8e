/**
 * A meeting as a pure function of its log: events, the immutable state, the reducer, and what each person may do. Nothing here
 * reaches a server, a store or a clock.
 */
@NullMarked
package org.parley.client.meeting.internal.state;

import org.jspecify.annotations.NullMarked;
