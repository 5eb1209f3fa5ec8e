package org.parley.cli.internal.server;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.files.UserFile;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Fills the flags that a server's or admin command's line leaves out: {@code --public-host} from the variable
 * {@code PARLEY_PUBLIC_HOST}, or else from {@code public-host = …} in the file that {@code --config} names.
 */
public final class ServerSettings implements CommandLine.IDefaultValueProvider {
    static final String CONFIG = "--config";

    private static final Pattern LINE = Pattern.compile("(?:--)?([A-Za-z][\\w-]{0,40})\\h*[=:]\\h*(.*)");
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*)\\1");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\h)[#;]");
    private static final Pattern COMMENT_AFTER_QUOTES = Pattern.compile("([\"']).*\\1\\h+[#;].*");

    private final Terminal terminal;
    private @Nullable Map<String, String> inFile;

    public ServerSettings(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        OptionSpec config = argument.command().findOption(CONFIG);
        if (config == null
                || !(argument instanceof OptionSpec option)
                || !settingsOf(argument.command().root()).containsKey(option.longestName())) {
            return null;
        }
        return variable(option).orElseGet(() -> file(config).get(option.longestName()));
    }

    /** Refuses a secret that was typed on the command line, where every user of the machine can read it. */
    static void requireNotTyped(CommandSpec command, String option, String instead) {
        if (command.commandLine().getParseResult().hasMatchedOption(option)) {
            throw new BadInputException(
                    option + " holds a secret, which other users could read in the process list. Give it in " + instead
                            + ", " + variableOf(option) + " or the " + CONFIG + " file.");
        }
    }

    private Optional<String> variable(OptionSpec option) {
        return terminal.variable(variableOf(option.longestName()));
    }

    private static String variableOf(String option) {
        return "PARLEY_" + option.substring(2).toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private Map<String, String> file(OptionSpec config) {
        if (inFile == null) {
            Path typed = config.getValue();
            inFile = Optional.ofNullable(typed)
                    .or(() -> variable(config).map(Path::of))
                    .map(file -> read(file, settingsOf(config.command().root())))
                    .orElse(Map.of());
        }
        return inFile;
    }

    /** All servers' flags, so that one file serves a server and its admin commands. */
    private static Map<String, OptionSpec> settingsOf(CommandSpec root) {
        Map<String, OptionSpec> settings = new TreeMap<>();
        Stream.of("serve", "relay", "keyserver")
                .flatMap(name -> requireNonNull(root.subcommands().get(name)).getCommandSpec().options().stream())
                .filter(option -> !option.usageHelp() && !option.longestName().equals(CONFIG))
                .forEach(option -> settings.put(option.longestName(), option));
        return settings;
    }

    /** Errors name the line and never its value, which may be a password. */
    private static Map<String, String> read(Path file, Map<String, OptionSpec> known) {
        Map<String, String> values = new HashMap<>();
        Input input = Input.parse(file.toString(), UserFile.read(file).text());
        for (int i = 0; i < input.lines().size(); i++) {
            String line = input.lines().get(i);
            if (line.startsWith("#")) {
                continue;
            }
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw input.errorAt(
                        i, "expected a setting, such as public-host = parley.example.org, or a comment after #");
            }
            String name = "--"
                    + requireNonNull(parts.group(1)).toLowerCase(Locale.ROOT).replace('_', '-');
            OptionSpec option = known.get(name);
            if (option == null) {
                throw input.errorAt(
                        i, "there is no setting " + name.substring(2) + ". `parley serve --help` lists them");
            }
            if (values.containsKey(name) && !option.isMultiValue()) {
                throw input.errorAt(i, name.substring(2) + " is set twice");
            }
            String value = unquoted(requireNonNull(parts.group(2)), input, i);
            if (option.type() == Path.class && value.startsWith("~")) {
                throw input.errorAt(i, "only a shell knows what ~ stands for. Write the path out");
            }
            values.merge(name, value, (one, other) -> one + "," + other);
        }
        values.values().removeIf(String::isEmpty);
        return values;
    }

    /** What looks like a comment is refused rather than cut off, since it may be part of a password or a path. */
    private static String unquoted(String value, Input input, int index) {
        Matcher quoted = QUOTED.matcher(value);
        if (quoted.matches() && !COMMENT_AFTER_QUOTES.matcher(value).matches()) {
            return requireNonNull(quoted.group(2));
        }
        if (COMMENT.matcher(value).find()) {
            throw input.errorAt(
                    index, "a comment needs a line of its own. If the # or ; belongs to the value, put that in quotes");
        }
        return value;
    }
}
