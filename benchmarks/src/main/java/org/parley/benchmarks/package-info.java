/**
 * Runs benchmark suites and writes their figures into the docs. To add one, implement {@link
 * org.parley.benchmarks.Suite}, list it in {@link org.parley.benchmarks.Benchmarks} and give it markers in
 * performance.md.
 */
@NullMarked
package org.parley.benchmarks;

import org.jspecify.annotations.NullMarked;
