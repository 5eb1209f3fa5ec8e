/** Friendships as channels of two, and the user's private marks on people as a channel of one. */
@NullMarked
package org.parley.client.friends.internal;

import org.jspecify.annotations.NullMarked;
