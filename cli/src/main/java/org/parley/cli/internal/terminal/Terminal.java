package org.parley.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The process's streams and environment. All text passes through here, so that nobody's words can steer the terminal. */
public final class Terminal {
    // Control characters, line separators, and the marks that reorder the rest of a line.
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]");

    private final PrintWriter out;
    private final PrintWriter err;
    private final Map<String, String> environment;
    private final @Nullable Console console;
    private int progressWidth;

    public Terminal(PrintWriter out, PrintWriter err, Map<String, String> environment) {
        this(out, err, environment, null);
    }

    private Terminal(PrintWriter out, PrintWriter err, Map<String, String> environment, @Nullable Console console) {
        this.out = out;
        this.err = err;
        this.environment = environment;
        this.console = console;
    }

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17; the launcher keeps 17's meaning.
    public static Terminal system() {
        Console console = System.console();
        Charset charset = console != null && isWindows() ? console.charset() : UTF_8;
        return new Terminal(
                new PrintWriter(System.out, true, charset),
                new PrintWriter(System.err, true, charset),
                System.getenv(),
                console);
    }

    /** One line of the result, to standard output. */
    public synchronized void print(String line) {
        clearProgress();
        out.println(harmless(line));
    }

    /** Rows with their columns lined up, to standard output. */
    public void table(List<List<String>> rows) {
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                int column = i;
                int width = rows.stream()
                        .mapToInt(other -> other.get(column).length())
                        .max()
                        .orElse(0);
                line.append(row.get(i)).append(" ".repeat(width - row.get(i).length() + 2));
            }
            print(line.toString().stripTrailing());
        }
    }

    /** The result as JSON, to standard output. What would be unsafe to show is escaped, not lost. */
    synchronized void json(Object value) {
        clearProgress();
        String json = new GsonBuilder()
                .serializeNulls()
                .disableHtmlEscaping()
                .create()
                .toJson(value);
        out.println(UNSAFE.matcher(json)
                .replaceAll(
                        match -> String.format("\\\\u%04x", (int) match.group().charAt(0))));
    }

    /** A file's content, to standard output, with its own line endings. */
    public synchronized void document(String content) {
        clearProgress();
        Stream.of(content.split("\r\n", 0)).forEach(line -> out.print(harmless(line) + "\r\n"));
    }

    /** One line of a message, to standard error. */
    public synchronized void say(String line) {
        clearProgress();
        err.println(harmless(line));
    }

    /** A line that the next one replaces, where there is a screen to do that on. */
    synchronized void progress(String line) {
        if (console == null) {
            say(line);
            return;
        }
        clearProgress();
        err.print(harmless(line));
        err.flush();
        progressWidth = line.length();
    }

    public boolean isInteractive() {
        return console != null;
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** The user's answer, or nothing if there is no terminal to ask at. */
    public Optional<String> ask(String question) {
        return console == null ? Optional.empty() : Optional.ofNullable(console.readLine("%s ", harmless(question)));
    }

    public Optional<String> askSecretly(String question) {
        return console == null
                ? Optional.empty()
                : Optional.ofNullable(console.readPassword("%s ", question)).map(String::new);
    }

    public PrintWriter rawOut() {
        return out;
    }

    public PrintWriter rawErr() {
        return err;
    }

    public synchronized void flush() {
        clearProgress();
        out.flush();
        err.flush();
    }

    /** With spaces, since the classic Windows console prints an escape sequence as text. */
    private void clearProgress() {
        if (progressWidth > 0) {
            err.print("\r" + " ".repeat(progressWidth) + "\r");
            err.flush();
            progressWidth = 0;
        }
    }

    private static String harmless(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match -> Character.isWhitespace(match.group().charAt(0)) ? " " : "\uFFFD");
    }

    public static boolean isWindows() {
        return System.getProperty("os.name").startsWith("Windows");
    }
}
