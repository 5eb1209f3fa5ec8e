/** The browser as the client needs it: a store, connections, and messages to and from the page. All of it rests on {@code host.js}. */
package org.parley.web.internal.platform;
