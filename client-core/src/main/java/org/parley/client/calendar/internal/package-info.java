/**
 * The text of iCalendar files, and the meaning of its zones and recurrences. Whatever cannot be understood becomes a
 * doubt about some span of time, never free time.
 */
@NullMarked
package org.parley.client.calendar.internal;

import org.jspecify.annotations.NullMarked;
