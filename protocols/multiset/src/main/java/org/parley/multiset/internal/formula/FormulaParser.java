package org.parley.multiset.internal.formula;

import java.util.ArrayList;
import java.util.List;
import org.parley.api.BadInputException;
import org.parley.api.Setup;
import org.parley.multiset.Expression;

/**
 * Reads an expression's text by recursive descent.
 *
 * <pre>
 * intersection = union { "&amp;" union }
 * union        = operand { "+" operand }
 * operand      = "S" number | "rd(" number "," intersection ")" | "(" intersection ")"
 * </pre>
 */
public final class FormulaParser {
    private static final int MAX_NESTING = 32;
    private static final int MAX_LENGTH = 20_000;
    private static final int MAX_DIGITS = 9;

    private final String text;
    private final Setup setup;
    private final int copies;
    private int position;
    private int nesting;

    private FormulaParser(String text, Setup setup, int copies) {
        this.copies = copies;
        this.text = text;
        this.setup = setup;
    }

    public static Expression parse(String text, Setup setup, int copies) {
        if (text.length() > MAX_LENGTH) {
            throw errorAt(MAX_LENGTH, "It is longer than the limit of " + MAX_LENGTH + " characters.");
        }
        FormulaParser parser = new FormulaParser(text, setup, copies);
        Expression expression = parser.intersection();
        if (parser.next() < text.length()) {
            throw parser.expected("&, + or the end");
        }
        return expression;
    }

    private Expression intersection() {
        List<Expression> operands = new ArrayList<>();
        do {
            operands.add(union());
        } while (accept("&") || accept("∩"));
        return Expression.intersection(operands);
    }

    private Expression union() {
        Expression union = operand();
        for (int operator = next(); accept("+") || accept("∪"); operator = next()) {
            Expression right = operand();
            try {
                union = union.plus(right);
            } catch (BadInputException e) {
                throw errorAt(operator, String.valueOf(e.getMessage()));
            }
        }
        return union;
    }

    private Expression operand() {
        int start = next();
        if (accept("S")) {
            int party = number("a party's number");
            if (party < 1 || party > setup.parties()) {
                throw errorAt(start, "There is no S" + party + "; the sets are S1 to S" + setup.parties() + ".");
            }
            return Expression.input(party, setup.size(), copies);
        }
        if (accept("rd")) {
            require("(");
            int by = number("how much to reduce by, as in rd(1, S1 + S2)");
            require(",");
            return nested(start).reduce(by);
        }
        if (accept("(")) {
            return nested(start);
        }
        throw expected("a set such as S1, rd( or (");
    }

    private Expression nested(int start) {
        if (++nesting > MAX_NESTING) {
            throw errorAt(start, "It is nested deeper than the limit of " + MAX_NESTING + ".");
        }
        Expression inner = intersection();
        require(")");
        nesting--;
        return inner;
    }

    private int number(String meaning) {
        int start = next();
        while (position < text.length() && '0' <= text.charAt(position) && text.charAt(position) <= '9') {
            position++;
        }
        if (position == start) {
            throw expected(meaning);
        }
        if (position - start > MAX_DIGITS) {
            throw errorAt(start, "A number may have " + MAX_DIGITS + " digits at most.");
        }
        return Integer.parseInt(text.substring(start, position));
    }

    private void require(String token) {
        if (!accept(token)) {
            throw expected("\"" + token + "\"");
        }
    }

    private boolean accept(String token) {
        boolean found = text.regionMatches(true, next(), token, 0, token.length());
        position += found ? token.length() : 0;
        return found;
    }

    /** Skips spaces, and returns where the next token starts. */
    private int next() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || Character.isSpaceChar(text.charAt(position)))) {
            position++;
        }
        return position;
    }

    private BadInputException expected(String what) {
        return errorAt(position, "Expected " + what + (position == text.length() ? ", but it ends here." : "."));
    }

    private static BadInputException errorAt(int index, String complaint) {
        return new BadInputException("Bad expression at column " + (index + 1) + ". " + complaint);
    }
}
