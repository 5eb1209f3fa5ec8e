/** The browser app: what it takes to load, and its visits beside the JVM's. */
package org.parley.benchmarks.browser;
