package org.parley.l1.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a file into tokens. Its lines end in line feeds. */
final class Lexer {
    private static final int MAX_NAME = 100;
    private static final int MAX_LITERAL = 10_000;
    private static final Set<String> KEYWORDS = Set.of(
            "bool", "int32", "int", "string", "prvk", "pubk", "void", "true", "false", "if", "else", "while", "for",
            "return", "include");
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]*|0[xX]\\p{XDigit}+");
    private static final Pattern OPERATOR =
            Pattern.compile("&&|\\|\\||\\+\\+|--|(?:>>>|<<|>>|[-+*/%&|^<>=!])=?|[~?:;,(){}\\[\\]]");
    private static final Pattern SPACE = Pattern.compile("[\\h\\v\\u200B\\uFEFF\\x1A]+|//[^\\n]*");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[ntr\"'\\\\]|u\\p{XDigit}{4})");

    private final String file;
    private final String text;
    private final List<String> lines;
    private int offset;
    private int line = 1;
    private int column = 1;

    private Lexer(String file, String text) {
        this.file = file;
        this.text = text;
        this.lines = List.of(text.split("\n", -1));
    }

    static List<SourceToken> tokens(String file, String text) {
        Lexer lexer = new Lexer(file, text);
        List<SourceToken> tokens = new ArrayList<>();
        SourceToken token;
        do {
            token = lexer.next();
            tokens.add(token);
        } while (token.kind() != SourceToken.Kind.END);
        return tokens;
    }

    private SourceToken next() {
        skipSpaceAndComments();
        Position at = here();
        if (offset == text.length()) {
            return new SourceToken(SourceToken.Kind.END, "", at);
        } else if (text.charAt(offset) == '"') {
            return new SourceToken(SourceToken.Kind.STRING, string(at), at);
        }
        String word = take(WORD);
        if (!word.isEmpty()) {
            return new SourceToken(kindOf(word, at), word, at);
        }
        String operator = take(OPERATOR);
        if (operator.isEmpty()) {
            int stray = text.codePointAt(offset);
            String advice = "'“”„‘’".indexOf(stray) >= 0 ? "; a string stands between straight double quotes" : "";
            throw at.error(String.format(Locale.ROOT, "unexpected character '%c' (U+%04X)%s", stray, stray, advice));
        }
        return new SourceToken(SourceToken.Kind.FIXED, operator, at);
    }

    private static SourceToken.Kind kindOf(String word, Position at) {
        if (!Character.isDigit(word.charAt(0))) {
            if (word.length() > MAX_NAME) {
                throw at.error("a name has at most " + MAX_NAME + " characters");
            }
            return KEYWORDS.contains(word) ? SourceToken.Kind.FIXED : SourceToken.Kind.NAME;
        }
        if (word.length() > MAX_LITERAL || !NUMBER.matcher(word).matches()) {
            throw at.error("a number has up to " + MAX_LITERAL
                    + " digits: decimal without a leading zero, or hexadecimal after 0x");
        }
        return SourceToken.Kind.NUMBER;
    }

    private void skipSpaceAndComments() {
        while (true) {
            if (text.startsWith("/*", offset)) {
                int end = text.indexOf("*/", offset + 2);
                if (end < 0) {
                    throw here().error("this comment is never closed");
                }
                moveTo(end + 2);
            } else if (take(SPACE).isEmpty()) {
                return;
            }
        }
    }

    private String string(Position start) {
        StringBuilder value = new StringBuilder();
        moveTo(offset + 1);
        while (!text.startsWith("\"", offset)) {
            if (offset == text.length() || text.charAt(offset) == '\n') {
                throw start.error("this string is not closed on its line");
            } else if (value.length() >= MAX_LITERAL) {
                throw start.error("a string has at most " + MAX_LITERAL + " characters");
            } else if (text.charAt(offset) == '\\') {
                value.append(escaped());
            } else {
                value.append(text.charAt(offset));
                moveTo(offset + 1);
            }
        }
        moveTo(offset + 1);
        return value.toString();
    }

    private char escaped() {
        String escape = take(ESCAPE);
        if (escape.isEmpty()) {
            throw here().error("unknown escape; use \\n, \\t, \\r, \\\", \\\\, or \\u and four hexadecimal digits");
        }
        return switch (escape.charAt(1)) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            case 'u' -> (char) Integer.parseInt(escape.substring(2), 16);
            default -> escape.charAt(1);
        };
    }

    /** What the pattern matches here, or nothing. */
    private String take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(offset, text.length());
        if (!matcher.lookingAt()) {
            return "";
        }
        moveTo(matcher.end());
        return matcher.group();
    }

    private void moveTo(int end) {
        for (; offset < end; offset++) {
            if (text.charAt(offset) == '\n') {
                line++;
                column = 1;
            } else if (!Character.isLowSurrogate(text.charAt(offset))) {
                column++;
            }
        }
    }

    private Position here() {
        return new Position(file, line, column, lines.get(line - 1));
    }
}
