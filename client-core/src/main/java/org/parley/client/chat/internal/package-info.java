/**
 * Chat lines in any channel, and the channels that exist only for chat. Friendships and meetings are handed in as
 * rooms.
 */
@NullMarked
package org.parley.client.chat.internal;

import org.jspecify.annotations.NullMarked;
