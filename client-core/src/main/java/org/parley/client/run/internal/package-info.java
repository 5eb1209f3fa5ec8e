/**
 * The run engine, which plays a protocol over a channel and resumes it from the log alone. Meetings use it as well as
 * plain runs.
 */
@NullMarked
package org.parley.client.run.internal;

import org.jspecify.annotations.NullMarked;
