/** What TeaVM runs while it compiles the client. None of it reaches the browser. */
package org.parley.web.internal.compiler;
