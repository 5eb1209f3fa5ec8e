package org.parley.l1.internal.syntax;

/** A word of the source. The text of a string is its value. */
public record SourceToken(Kind kind, String text, Position at) {
    enum Kind {
        NAME,
        /** A keyword or an operator. */
        FIXED,
        NUMBER,
        STRING,
        END
    }

    boolean is(String fixed) {
        return kind == Kind.FIXED && text.equals(fixed);
    }

    String describe() {
        return switch (kind) {
            case END -> "the end of the file";
            case STRING -> "a string";
            case NUMBER -> "a number";
            case NAME, FIXED -> "'" + text + "'";
        };
    }
}
