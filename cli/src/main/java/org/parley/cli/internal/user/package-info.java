/** The user's folder and account, the base of every command, and syncing, friends and chat. */
@NullMarked
package org.parley.cli.internal.user;

import org.jspecify.annotations.NullMarked;
