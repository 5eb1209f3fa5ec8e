package org.parley.api;

/** What a protocol's input holds. It tells the client how to read the user's file. */
public enum InputKind {
    /** The file's lines as they are. */
    LINES,
    /** At least one element: the lines of a text file, or a column of a table without its heading. */
    ELEMENTS,
    /** Like {@link #ELEMENTS}, best first. */
    RANKING,
    /** At least one number. However it was written, it arrives in a form that {@link java.math.BigDecimal} reads. */
    NUMBERS,
    /** Like {@link #NUMBERS}, but an empty file stands for none. */
    NUMBERS_OR_NONE
}
