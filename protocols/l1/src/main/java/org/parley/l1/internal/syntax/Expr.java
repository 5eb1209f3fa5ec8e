package org.parley.l1.internal.syntax;

import java.math.BigInteger;
import java.util.List;

/** An expression. */
public sealed interface Expr {
    Position at();

    record Numeral(Position at, BigInteger value) implements Expr {}

    record Text(Position at, String value) implements Expr {}

    record Truth(Position at, boolean value) implements Expr {}

    record Name(Position at, String name) implements Expr {}

    record Index(Position at, Expr array, Expr index) implements Expr {}

    record Call(Position at, String function, List<Expr> arguments) implements Expr {}

    record Unary(Position at, String operator, Expr operand) implements Expr {}

    record Binary(Position at, Operator operator, Expr left, Expr right) implements Expr {}

    record Choice(Position at, Expr condition, Expr yes, Expr no) implements Expr {}

    /** {@code x += y} and {@code x++} are read as the assignments that they stand for. */
    record Assignment(Position at, Expr target, Expr value) implements Expr {}

    /** An array's elements between braces, in a declaration. */
    record Elements(Position at, List<Expr> elements) implements Expr {}
}
