/** What the page asks the client to do. All of it runs on the one thread that uses the client. */
package org.parley.web.internal.requests;
