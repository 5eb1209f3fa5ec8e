package org.parley.l1.internal.syntax;

import java.util.List;
import java.util.Optional;

/** A statement, or a function's definition. */
public sealed interface Stmt {
    Position at();

    /** One variable. It has {@code sizes}, or a {@code value}, or neither. */
    record Declaration(Position at, Type type, String name, List<Expr> sizes, Optional<Expr> value) implements Stmt {}

    /** The variables between the commas of one declaration. */
    record Declarations(Position at, List<Declaration> each) implements Stmt {}

    record Evaluation(Position at, Expr expression) implements Stmt {}

    record Block(Position at, List<Stmt> body) implements Stmt {}

    /** {@code site} numbers the program's parallel blocks, alike for all players */
    record Parallel(Position at, int site, List<Stmt> body) implements Stmt {}

    record ForPlayer(Position at, int player, Stmt body) implements Stmt {}

    record If(Position at, Expr condition, Stmt yes, Optional<Stmt> no) implements Stmt {}

    record While(Position at, Expr condition, Stmt body) implements Stmt {}

    record For(Position at, Stmt start, Expr condition, List<Expr> updates, Stmt body) implements Stmt {}

    record Return(Position at, Optional<Expr> value) implements Stmt {}

    record Definition(Position at, Type result, String name, List<Declaration> parameters, List<Stmt> body)
            implements Stmt {}
}
