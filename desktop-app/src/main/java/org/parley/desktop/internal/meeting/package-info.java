/**
 * The list of meetings, and the page of one in each of its states. The organiser's actions and the invitation are here
 * too.
 */
@NullMarked
package org.parley.desktop.internal.meeting;

import org.jspecify.annotations.NullMarked;
