/** What the page shows, worked out from snapshots. Nothing here waits for the store or a server. */
package org.parley.web.internal.screens;
