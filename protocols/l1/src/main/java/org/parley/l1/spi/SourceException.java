package org.parley.l1.spi;

import java.util.List;
import org.parley.api.BadInputException;
import org.parley.l1.internal.syntax.Position;

/** A mistake in a program. */
public final class SourceException extends BadInputException {
    private final List<String> report;

    public SourceException(Position at, String complaint) {
        super(at + ": " + complaint);
        this.report = at.report(complaint);
    }

    /** The message with its source line. */
    public List<String> report() {
        return report;
    }
}
