/**
 * End-to-end encrypted chat with a friend, a group or a meeting. History lives in the channel's log, so it reaches
 * every device.
 */
@NullMarked
package org.parley.client.chat;

import org.jspecify.annotations.NullMarked;
