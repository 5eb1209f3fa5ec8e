/**
 * The identity's keys, registration, and reconnecting lines to the two servers. Nothing here knows about channels.
 */
@NullMarked
package org.parley.client.account.internal;

import org.jspecify.annotations.NullMarked;
