/** Friends and chats. Names and lines are other people's words, and are shown as text. */
@NullMarked
package org.parley.android.internal.people;

import org.jspecify.annotations.NullMarked;
