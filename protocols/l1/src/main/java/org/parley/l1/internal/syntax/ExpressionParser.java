package org.parley.l1.internal.syntax;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Optional;

/** Reads expressions, by precedence climbing. */
final class ExpressionParser {
    private final Tokens tokens;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** An expression that stands alone, for what it does. */
    Expr effect() {
        SourceToken first = tokens.peek();
        boolean prefixed = tokens.accept("++") || tokens.accept("--");
        Expr expression = expression();
        if (prefixed || tokens.peek().is("++") || tokens.peek().is("--")) {
            SourceToken step = prefixed ? first : tokens.take();
            return update(
                    step.at(),
                    expression,
                    step.is("++") ? Operator.PLUS : Operator.MINUS,
                    new Expr.Numeral(step.at(), ONE));
        }
        if (expression instanceof Expr.Name name && tokens.peek().kind() == SourceToken.Kind.NAME) {
            throw name.at()
                    .error("'" + name.name() + "' is no type; the types are bool, int32, int, string, prvk and pubk");
        }
        if (!(expression instanceof Expr.Call || expression instanceof Expr.Assignment)) {
            throw first.at().error("this does nothing; expected a call or an assignment");
        }
        return expression;
    }

    /** A declaration's value. */
    Expr initializer() {
        Position at = tokens.peek().at();
        return tokens.accept("{")
                ? tokens.nested(() -> new Expr.Elements(at, tokens.listUntil("}", this::initializer)))
                : expression();
    }

    Expr expression() {
        return tokens.nested(() -> {
            Expr left = binary(0);
            SourceToken token = tokens.peek();
            if (tokens.accept("?")) {
                Expr yes = expression();
                tokens.expect(":");
                return new Expr.Choice(token.at(), left, yes, expression());
            } else if (tokens.accept("=")) {
                return new Expr.Assignment(token.at(), left, expression());
            }
            return Operator.of(token, "=")
                    .map(operator -> update(tokens.take().at(), left, operator, expression()))
                    .orElse(left);
        });
    }

    private static Expr update(Position at, Expr target, Operator operator, Expr operand) {
        if (!isPlain(target)) {
            throw at.error("the target would be computed twice; put its index in a variable first");
        }
        return new Expr.Assignment(at, target, new Expr.Binary(at, operator, target, operand));
    }

    /** Whether computing it twice does no harm. */
    private static boolean isPlain(Expr expression) {
        if (expression instanceof Expr.Index index) {
            return isPlain(index.array()) && isPlain(index.index());
        } else if (expression instanceof Expr.Binary binary) {
            return isPlain(binary.left()) && isPlain(binary.right());
        }
        return expression instanceof Expr.Name || expression instanceof Expr.Numeral;
    }

    private Expr binary(int lowest) {
        Expr left = unary();
        while (true) {
            Optional<Operator> operator = Operator.of(tokens.peek(), "").filter(next -> next.precedence >= lowest);
            if (operator.isEmpty()) {
                return left;
            }
            tokens.descend();
            Position at = tokens.take().at();
            left = new Expr.Binary(
                    at, operator.get(), left, tokens.nested(() -> binary(operator.get().precedence + 1)));
        }
    }

    private Expr unary() {
        SourceToken token = tokens.peek();
        if (tokens.accept("-") || tokens.accept("+") || tokens.accept("!") || tokens.accept("~")) {
            Expr operand = tokens.nested(this::unary);
            return token.is("-") && operand instanceof Expr.Numeral number
                    ? new Expr.Numeral(token.at(), number.value().negate())
                    : new Expr.Unary(token.at(), token.text(), operand);
        }
        Expr value = primary();
        while (tokens.peek().is("[")) {
            tokens.descend();
            value = new Expr.Index(tokens.take().at(), value, expression());
            tokens.expect("]");
        }
        return value;
    }

    private Expr primary() {
        SourceToken token = tokens.peek();
        if (tokens.accept("(")) {
            Expr inner = expression();
            tokens.expect(")");
            return inner;
        } else if (tokens.accept("true") || tokens.accept("false")) {
            return new Expr.Truth(token.at(), token.is("true"));
        } else if (token.kind() == SourceToken.Kind.NUMBER) {
            return new Expr.Numeral(token.at(), number(tokens.take()));
        } else if (token.kind() == SourceToken.Kind.STRING) {
            return new Expr.Text(token.at(), tokens.take().text());
        }
        String name = tokens.expect(SourceToken.Kind.NAME, "a value").text();
        return tokens.accept("(")
                ? new Expr.Call(token.at(), name, tokens.listUntil(")", this::expression))
                : new Expr.Name(token.at(), name);
    }

    static BigInteger number(SourceToken token) {
        boolean hex = token.text().regionMatches(true, 0, "0x", 0, 2);
        return hex ? new BigInteger(token.text().substring(2), 16) : new BigInteger(token.text());
    }
}
