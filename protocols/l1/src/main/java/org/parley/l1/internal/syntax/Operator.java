package org.parley.l1.internal.syntax;

import java.util.Optional;
import java.util.stream.Stream;

/** The binary operators, with Java's precedence. */
public enum Operator {
    OR("||", 2),
    AND("&&", 3),
    BIT_OR("|", 4),
    XOR("^", 5),
    BIT_AND("&", 6),
    EQUAL("==", 7),
    UNEQUAL("!=", 7),
    LESS("<", 8),
    AT_MOST("<=", 8),
    GREATER(">", 8),
    AT_LEAST(">=", 8),
    SHIFT_LEFT("<<", 9),
    SHIFT_RIGHT(">>", 9),
    SHIFT_UNSIGNED(">>>", 9),
    PLUS("+", 10),
    MINUS("-", 10),
    TIMES("*", 11),
    DIVIDE("/", 11),
    REMAINDER("%", 11);

    public final String symbol;
    public final int precedence;

    Operator(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    /** The operator that the token is, followed by {@code suffix}. */
    static Optional<Operator> of(SourceToken token, String suffix) {
        return Stream.of(values())
                .filter(operator -> token.is(operator.symbol + suffix))
                .findFirst();
    }
}
