package org.parley.api;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One party's private input: its non-blank lines, without surrounding spaces and in Unicode NFC. */
public final class Input {
    /** The most lines that an input may have. */
    public static final int MAX_LINES = 100_000;

    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|[\\n\\r\\u0085\\u2028\\u2029]");

    private final String source;
    private final List<String> lines = new ArrayList<>();
    private final List<Integer> lineNumbers = new ArrayList<>();

    private Input(String source) {
        this.source = source;
    }

    /** An input given in code. */
    public static Input of(String... lines) {
        return of(Arrays.asList(lines));
    }

    /** An input given in code. */
    public static Input of(List<String> lines) {
        Input input = new Input("input");
        for (int i = 0; i < lines.size(); i++) {
            input.add(i + 1, lines.get(i));
        }
        return input;
    }

    /**
     * Entries from a file, by the number of the line or row in which each stands.
     *
     * @param source what error messages call the file
     */
    public static Input of(String source, SortedMap<Integer, String> entries) {
        Input input = new Input(source);
        entries.forEach(input::add);
        return input;
    }

    /**
     * The lines of a text, with any line endings.
     *
     * @param source what error messages call the file
     */
    public static Input parse(String source, String text) {
        Input input = new Input(source);
        Matcher lineBreak = LINE_BREAK.matcher(text);
        int start = 0;
        int number = 1;
        while (lineBreak.find()) {
            input.add(number++, text.substring(start, lineBreak.start()));
            start = lineBreak.end();
        }
        input.add(number, text.substring(start));
        return input;
    }

    public List<String> lines() {
        return Collections.unmodifiableList(lines);
    }

    /** Where {@code lines().get(index)} stands in its file, counting from 1. */
    public int lineNumber(int index) {
        return lineNumbers.get(index);
    }

    /** An error that names the file and line of {@code lines().get(index)}. The complaint must not quote the line. */
    public BadInputException errorAt(int index, String complaint) {
        return new BadInputException(source + ", line " + lineNumber(index) + ": " + complaint + ".");
    }

    /** An error that names the file, for what is wrong with it as a whole. */
    public BadInputException error(String complaint) {
        return new BadInputException(source + ": " + complaint + ".");
    }

    /** The same file with each line replaced by the text for its index, or dropped if that is empty. */
    public Input rewrite(IntFunction<String> replacement) {
        Input rewritten = new Input(source);
        for (int i = 0; i < lines.size(); i++) {
            rewritten.add(lineNumber(i), replacement.apply(i));
        }
        return rewritten;
    }

    private void add(int number, String raw) {
        String line = Normalizer.normalize(strip(raw), Normalizer.Form.NFC);
        if (line.isEmpty()) {
            return;
        }
        lines.add(line);
        lineNumbers.add(number);
        if (lines.size() > MAX_LINES) {
            throw errorAt(MAX_LINES, "more than the limit of " + MAX_LINES + " lines");
        }
        if (line.chars().anyMatch(c -> Character.isISOControl(c) && c != '\t')) {
            throw errorAt(lines.size() - 1, "holds a control character; save the file as plain text");
        }
    }

    private static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Also no-break and zero-width spaces, which come with pasting, and the end-of-file mark of old Windows tools. */
    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF || c == 0x1A;
    }

    @Override
    public String toString() {
        return "Input[redacted]";
    }
}
