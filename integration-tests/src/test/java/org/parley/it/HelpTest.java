package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    static Stream<String> commands() {
        return Surface.commands(Surface.tree()).map(command -> command.qualifiedName());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void endsWithExamplesOfThatCommandThatParse(String command) {
        String help = Cli.run(Map.of(), words(command + " --help")).ok().out();
        List<String> examples = help.substring(help.indexOf("\n  parley "))
                .replace("\\\n", " ")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            assertThat(example).startsWith(command);
            CommandLine tree = Surface.tree().setCaseInsensitiveEnumValuesAllowed(true);
            assertThat(tree.parseArgs((String[]) words(example.split(" > ", -1)[0]))
                            .errors())
                    .isEmpty();
        });
    }

    private static Object[] words(String line) {
        return WORD.matcher(line)
                .results()
                .skip(1)
                .map(word -> word.group(word.group(1) == null ? 2 : 1))
                .toArray(String[]::new);
    }
}
