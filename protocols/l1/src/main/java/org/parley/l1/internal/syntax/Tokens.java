package org.parley.l1.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.parley.l1.spi.SourceException;

/** The parsers' place in a file, and how deep they are nested. */
final class Tokens {
    /** It keeps this compiler and Java's within their stacks. */
    private static final int MAX_DEPTH = 100;

    private final List<SourceToken> tokens;
    private int next;
    private int depth;

    Tokens(String file, String text) {
        this.tokens = Lexer.tokens(file, text);
    }

    SourceToken peek() {
        return peek(0);
    }

    SourceToken peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    SourceToken take() {
        SourceToken token = peek();
        next++;
        return token;
    }

    boolean accept(String fixed) {
        boolean there = peek().is(fixed);
        next += there ? 1 : 0;
        return there;
    }

    /** Takes one angle bracket, even from the front of what looks like a shift. */
    boolean acceptAngle(String angle) {
        SourceToken token = peek();
        if (!token.is(angle.repeat(2)) && !token.is(angle.repeat(3))) {
            return accept(angle);
        }
        Position at = token.at();
        tokens.set(
                next,
                new SourceToken(
                        SourceToken.Kind.FIXED,
                        token.text().substring(1),
                        new Position(at.file(), at.line(), at.column() + 1, at.text())));
        return true;
    }

    void expect(String fixed) {
        if (!accept(fixed)) {
            throw expected("'" + fixed + "'");
        }
    }

    SourceToken expect(SourceToken.Kind kind, String what) {
        if (peek().kind() != kind) {
            throw expected(what);
        }
        return take();
    }

    /** What is missing at the end of a line is reported on that line, not on the next. */
    SourceException expected(String what) {
        SourceToken before = tokens.get(Math.max(0, next - 1));
        boolean lineEnded = before.at().line() < peek().at().line()
                && !before.is(";")
                && !before.is("{")
                && !before.is("}")
                && !before.is(">");
        return lineEnded
                ? before.at().error("expected " + what + " after " + before.describe())
                : peek().at().error("expected " + what + ", not " + peek().describe());
    }

    /** Items between commas, up to and with {@code closer}. */
    <T> List<T> listUntil(String closer, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        if (!accept(closer)) {
            do {
                items.add(item.get());
            } while (accept(","));
            expect(closer);
        }
        return items;
    }

    <T> T nested(Supplier<T> inner) {
        int before = depth;
        descend();
        T result = inner.get();
        depth = before;
        return result;
    }

    /** Goes one level deeper for the rest of the enclosing {@link #nested}. */
    void descend() {
        if (++depth > MAX_DEPTH) {
            throw peek().at()
                    .error("nested deeper than the limit of " + MAX_DEPTH
                            + " levels; each operator in a row counts as one");
        }
    }
}
