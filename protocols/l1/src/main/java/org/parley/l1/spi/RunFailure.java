package org.parley.l1.spi;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program has failed while it ran. The report names places in the source, and no value. */
public final class RunFailure extends RuntimeException {
    private final List<String> report;

    public RunFailure(List<String> report, @Nullable Throwable cause) {
        super(
                report.stream()
                        .map(String::strip)
                        .filter(line -> !line.equals("^"))
                        .collect(joining(" | ")),
                cause);
        this.report = report;
    }

    /** The message on several lines, with carets. */
    public List<String> report() {
        return report;
    }
}
