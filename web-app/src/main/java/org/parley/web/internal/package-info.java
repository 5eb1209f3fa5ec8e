/** The Web Worker that runs the client for the page. */
package org.parley.web.internal;
