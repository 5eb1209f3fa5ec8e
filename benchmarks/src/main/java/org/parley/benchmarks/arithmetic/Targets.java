package org.parley.benchmarks.arithmetic;

import org.parley.benchmarks.Table;

/** A table of figures and their targets. */
final class Targets {
    private final Table table = new Table("Case", "The paper", "Parley", "Target");
    private boolean allMet = true;

    void atMost(String name, String paper, double figure, int target, String unit) {
        row(name, paper, Table.format(figure) + " " + unit, "≤ " + target + " " + unit, figure <= target);
    }

    void faster(String name, String paper, double millis, double baseline, int factor) {
        String figure = Table.format(millis) + " ms, " + Table.format(baseline / millis) + "× as fast";
        row(name, paper, figure, "≥ " + factor + "×", baseline / millis >= factor);
    }

    void baseline(String name, String paper, double millis) {
        table.row(name, paper, Table.format(millis) + " ms", "");
    }

    boolean allMet() {
        return allMet;
    }

    private void row(String name, String paper, String figure, String target, boolean met) {
        table.row(name, paper, figure, target + ": " + (met ? "met" : "**missed**"));
        allMet &= met;
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
