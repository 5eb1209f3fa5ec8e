package org.parley.benchmarks;

/** A set of measurements that fills some sections of the performance page. */
@FunctionalInterface
public interface Suite {
    /** Measures, writes to the page, and returns whether every target was met. */
    boolean run(PerformancePage page) throws Exception;
}
