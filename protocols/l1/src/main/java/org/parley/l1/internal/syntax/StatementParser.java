package org.parley.l1.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.parley.l1.spi.Source;

/** Reads one file's statements, by recursive descent. */
public final class StatementParser {
    private static final int MAX_PLAYERS = 100;

    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final Source.Loader loader;

    /** The player whose code is being read, or 0 for everyone's. */
    private int player;

    public StatementParser(String file, String text, Source.Loader loader) {
        this.tokens = new Tokens(file, text);
        this.expressions = new ExpressionParser(tokens);
        this.loader = loader;
    }

    /** The statements, with those of included files in their places. */
    public List<Stmt> file() {
        List<Stmt> statements = new ArrayList<>();
        while (tokens.peek().kind() != SourceToken.Kind.END) {
            if (tokens.accept("include")) {
                SourceToken path = tokens.expect(SourceToken.Kind.STRING, "a file name in quotes");
                tokens.expect(";");
                statements.addAll(loader.include(path));
            } else {
                statements.add(atDefinition() ? definition() : statement());
            }
        }
        return statements;
    }

    private boolean atDefinition() {
        int name = 1;
        while (tokens.peek(name).is("[") && tokens.peek(name + 1).is("]")) {
            name += 2;
        }
        return base().isPresent()
                && tokens.peek(name).kind() == SourceToken.Kind.NAME
                && tokens.peek(name + 1).is("(");
    }

    private Stmt definition() {
        Type result = type();
        SourceToken name = tokens.take();
        tokens.expect("(");
        List<Stmt.Declaration> parameters = tokens.listUntil(")", () -> {
            Stmt.Declaration parameter = declaration(type());
            if (parameter.value().isPresent() || !parameter.sizes().isEmpty()) {
                throw parameter.at().error("a parameter has neither a size nor a value");
            }
            return parameter;
        });
        Position opening = tokens.peek().at();
        tokens.expect("{");
        return new Stmt.Definition(
                name.at(), result, name.text(), parameters, until(opening, () -> tokens.accept("}")));
    }

    private Stmt statement() {
        return tokens.nested(() -> {
            Position at = tokens.peek().at();
            if (tokens.accept("{")) {
                return new Stmt.Block(at, until(at, () -> tokens.accept("}")));
            } else if (tokens.acceptAngle("<")) {
                return new Stmt.Parallel(at, loader.nextSite(), until(at, () -> tokens.acceptAngle(">")));
            } else if (tokens.peek().kind() == SourceToken.Kind.NUMBER
                    && tokens.peek(1).is(":")) {
                return forPlayer(at);
            } else if (tokens.accept("if")) {
                return new Stmt.If(
                        at,
                        condition(),
                        statement(),
                        tokens.accept("else") ? Optional.of(statement()) : Optional.empty());
            } else if (tokens.accept("while")) {
                return new Stmt.While(at, condition(), statement());
            } else if (tokens.accept("for")) {
                return forLoop(at);
            } else if (tokens.accept("return")) {
                Optional<Expr> value = tokens.peek().is(";") ? Optional.empty() : Optional.of(expressions.expression());
                tokens.expect(";");
                return new Stmt.Return(at, value);
            } else if (tokens.peek().is("include") || atDefinition()) {
                throw at.error("includes and functions belong at the top level of a file, for all players");
            }
            return simple();
        });
    }

    /** A declaration, a call, an assignment or nothing, with its semicolon. */
    private Stmt simple() {
        Position at = tokens.peek().at();
        if (base().isPresent()) {
            Type type = type();
            if (tokens.peek().is(";")) {
                throw tokens.expected("a name");
            }
            return new Stmt.Declarations(at, tokens.listUntil(";", () -> declaration(type)));
        }
        Stmt statement =
                tokens.peek().is(";") ? new Stmt.Block(at, List.of()) : new Stmt.Evaluation(at, expressions.effect());
        tokens.expect(";");
        return statement;
    }

    private List<Stmt> until(Position opening, BooleanSupplier closed) {
        List<Stmt> body = new ArrayList<>();
        while (!closed.getAsBoolean()) {
            if (tokens.peek().kind() == SourceToken.Kind.END) {
                throw opening.error("this block is never closed");
            }
            body.add(statement());
        }
        return body;
    }

    private Stmt forPlayer(Position at) {
        BigInteger label = ExpressionParser.number(tokens.take());
        tokens.expect(":");
        if (label.signum() == 0 || label.compareTo(BigInteger.valueOf(MAX_PLAYERS)) > 0) {
            throw at.error("players count from 1 to " + MAX_PLAYERS);
        }
        int outer = player;
        player = label.intValue();
        if (outer != 0 && outer != player) {
            throw at.error("nobody would run this: it is inside the code of player " + outer);
        }
        loader.sawPlayer(player, at);
        Stmt statement = new Stmt.ForPlayer(at, player, statement());
        player = outer;
        return statement;
    }

    private Expr condition() {
        tokens.expect("(");
        Expr condition = expressions.expression();
        tokens.expect(")");
        return condition;
    }

    private Stmt forLoop(Position at) {
        tokens.expect("(");
        Stmt start = simple();
        Expr condition = tokens.peek().is(";") ? new Expr.Truth(at, true) : expressions.expression();
        tokens.expect(";");
        return new Stmt.For(at, start, condition, tokens.listUntil(")", expressions::effect), statement());
    }

    private Stmt.Declaration declaration(Type written) {
        SourceToken name = tokens.expect(SourceToken.Kind.NAME, "a name");
        Type type = written;
        List<Expr> sizes = new ArrayList<>();
        while (tokens.peek().is("[")) {
            type = arrayOf(type);
            if (!tokens.peek().is("]")) {
                sizes.add(expressions.expression());
            }
            tokens.expect("]");
        }
        Optional<Expr> value = tokens.accept("=") ? Optional.of(expressions.initializer()) : Optional.empty();
        if (type.equals(Type.VOID)) {
            throw name.at().error("only a function can be void");
        } else if (!sizes.isEmpty() && (sizes.size() != type.dimensions() || value.isPresent())) {
            throw name.at().error("give an array either a size for every dimension or a value");
        }
        return new Stmt.Declaration(name.at(), type, name.text(), sizes, value);
    }

    private Type type() {
        Type type = new Type(base().orElseThrow(() -> tokens.expected("a type")), 0);
        tokens.take();
        while (tokens.peek().is("[")) {
            type = arrayOf(type);
            tokens.expect("]");
        }
        return type;
    }

    /** Takes an opening bracket. */
    private Type arrayOf(Type element) {
        Position at = tokens.take().at();
        if (element.dimensions() == Type.MAX_DIMENSIONS || element.equals(Type.VOID)) {
            throw at.error("an array has one or two dimensions, of a type other than void");
        }
        return element.array();
    }

    private Optional<Type.Base> base() {
        return Stream.of(Type.Base.values())
                .filter(base -> tokens.peek().is(base.keyword()))
                .findFirst();
    }
}
