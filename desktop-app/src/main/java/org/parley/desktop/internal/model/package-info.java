/**
 * The bridge between the client and the screens. The client is reached only from background threads, and the screens
 * see only snapshots.
 */
@NullMarked
package org.parley.desktop.internal.model;

import org.jspecify.annotations.NullMarked;
