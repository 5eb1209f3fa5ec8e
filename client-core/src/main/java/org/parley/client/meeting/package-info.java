/**
 * Meetings: proposing one, answering, and what comes of it. A meeting's state is a pure function of its log, worked
 * out in the internal package.
 */
@NullMarked
package org.parley.client.meeting;

import org.jspecify.annotations.NullMarked;
