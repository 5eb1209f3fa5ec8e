package org.parley.l1.internal.syntax;

import java.util.List;
import org.parley.l1.spi.SourceException;

/** A place in a source file. Lines and columns count from 1, and a column is a character. */
public record Position(String file, int line, int column, String text) {
    private static final int SHOWN = 120;

    public SourceException error(String complaint) {
        return new SourceException(this, complaint);
    }

    /** The complaint behind this place, then the source line, and a caret under the column. */
    public List<String> report(String complaint) {
        int[] characters = text.replace('\t', ' ').codePoints().toArray();
        int from = characters.length <= SHOWN ? 0 : Math.max(0, column - SHOWN / 2);
        String shown = new String(characters, from, Math.min(SHOWN, characters.length - from));
        return List.of(this + ": " + complaint, "    " + shown, "    " + " ".repeat(column - 1 - from) + "^");
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
