package org.parley.cli.internal;

import java.util.List;
import java.util.Locale;
import org.parley.api.BadInputException;
import org.parley.cli.internal.server.ServerSettings;
import org.parley.cli.internal.terminal.FailureText;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.text.spi.Texts;
import picocli.CommandLine;

/** The program's entry point. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    private Main() {}

    public static void main(String[] arguments) {
        // The command line's own words are English, so the client's sentences among them are too.
        Texts.speak(Locale.ENGLISH);
        // Each command would otherwise look for Groovy and for SQL's types.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        Warmup.start();
        System.exit(run(Terminal.system(), arguments));
    }

    /** Runs one command and returns its exit code. */
    public static int run(Terminal terminal, String... arguments) {
        CommandLine command = CommandTree.of(terminal, List.of(arguments))
                .setOut(terminal.rawOut())
                .setErr(terminal.rawErr())
                .setUsageHelpWidth(110)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setDefaultValueProvider(new ServerSettings(terminal))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, given) -> explainUsage(terminal, e))
                .setExecutionExceptionHandler((e, line, parsed) -> explain(terminal, e));
        try {
            return command.execute(arguments);
        } catch (OutOfMemoryError e) {
            terminal.say("Out of memory. Give Java more, for example with PARLEY_JAVA_OPTS=-Xmx4g.");
            return FAILED;
        } finally {
            terminal.flush();
        }
    }

    private static int explainUsage(Terminal terminal, CommandLine.ParameterException e) {
        if (e.getCause() instanceof BadInputException setting) {
            return explain(terminal, setting);
        }
        // A link or URI given in the wrong place would otherwise be echoed with its secrets.
        terminal.say(String.valueOf(e.getMessage()).replaceAll("(\\w)://[^'\\s]*", "$1://…"));
        if (e instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            terminal.say("Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?");
        }
        terminal.say("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return BAD_INPUT;
    }

    private static int explain(Terminal terminal, Exception e) {
        terminal.say(FailureText.of(e));
        return e instanceof BadInputException ? BAD_INPUT : FAILED;
    }
}
