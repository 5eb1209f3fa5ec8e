package org.parley.l1.internal.compiler;

import java.util.Locale;
import java.util.Optional;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.internal.syntax.Type;

/** A Java expression, its type in L1, and how tightly it binds. */
public record Code(String java, Type type, int precedence) {
    static final int ASSIGNMENT = 0;
    static final int CHOICE = 1;
    static final int UNARY = 12;
    static final int PRIMARY = 13;

    static Code primary(String java, Type type) {
        return new Code(java, type, PRIMARY);
    }

    /**
     * A string literal in ASCII. No character that means something to Java gets a Unicode escape, which javac undoes
     * first. A backslash is written in octal, since javac miscounts a pair of them behind a lone surrogate.
     */
    static String quote(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"') {
                literal.append("\\\"");
            } else if (c == '\n') {
                literal.append("\\n");
            } else if (c < ' ' || c == '\\' || c > '~') {
                literal.append(String.format(Locale.ROOT, c <= '~' ? "\\%03o" : "\\u%04x", (int) c));
            } else {
                literal.append(c);
            }
        }
        return literal.append('"').toString();
    }

    public static String spelling(Type type) {
        return type.java().getSimpleName();
    }

    /** As an operand of something that binds this tightly. */
    String within(int outer) {
        return precedence >= outer ? java : "(" + java + ")";
    }

    Code call(String method, String argument, Type result) {
        return primary(within(PRIMARY) + "." + method + "(" + argument + ")", result);
    }

    /** The implicit conversions: int32 to int, and anything to string. */
    public Optional<Code> as(Type target) {
        if (type.equals(target)) {
            return Optional.of(this);
        } else if (type.equals(Type.INT32) && target.equals(Type.INT)) {
            return Optional.of(primary("big(" + java + ")", target));
        }
        return target.equals(Type.STRING) ? Optional.of(primary("text(" + java + ")", target)) : Optional.empty();
    }

    Code to(Type target, Position at) {
        String advice = type.equals(Type.INT) && target.equals(Type.INT32) ? "; intToInt32 converts it" : "";
        return as(target).orElseThrow(() -> at.error("expected " + target + ", not " + type + advice));
    }
}
