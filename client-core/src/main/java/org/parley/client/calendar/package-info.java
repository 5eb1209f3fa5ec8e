/**
 * Calendar files: which slots an .ics leaves free, and a decided meeting as an .ics. All of it happens on the device,
 * and no address in a file is ever fetched.
 */
@NullMarked
package org.parley.client.calendar;

import org.jspecify.annotations.NullMarked;
