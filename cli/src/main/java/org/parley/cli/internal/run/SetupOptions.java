package org.parley.cli.internal.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.KeyOptions;
import org.parley.cli.internal.terminal.ReadingOptions;
import org.parley.cli.internal.terminal.Terminal;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that set a run's public terms. Each named flag is short for the {@code --param} of the same name. */
final class SetupOptions {
    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description = "A parameter; `parley protocol list` names them.")
    Map<String, String> given = new TreeMap<>();

    @Option(names = "--size", paramLabel = "N", description = "The public bound on every input's number of entries.")
    @Nullable
    Integer size;

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Option(
            names = "--colluders",
            paramLabel = "C",
            description = "How many parties may collude. Default: all but one.")
    @Nullable
    String colluders;

    @Option(
            names = "--insecure",
            description = "Allow 1024-bit Paillier keys, which are insecure, to compare with the papers.")
    boolean insecure;

    @Option(
            names = "--expr",
            paramLabel = "EXPR",
            description = "For multiset: an expression such as 'rd(1, S1 + S2) & S3'.")
    @Nullable
    String expression;

    @Option(
            names = "--evaluator",
            paramLabel = "NAME",
            description = "planned (default), or literal for the paper's formulas as written.")
    @Nullable
    String evaluator;

    @Option(
            names = "--explain",
            description = "Print the plan, its rounds, its cost and what it reveals, and run nothing.")
    boolean explain;

    private @Nullable List<String> candidates;

    /** Reads the file that {@code --param candidates=FILE} names for a vote. Its length is the run's size. */
    void readCandidates(Protocol<?> protocol, ReadingOptions reading, Terminal terminal) {
        String file = given.get("candidates");
        if (file != null && protocol.name().equals("borda")) {
            candidates = reading.inputs(protocol, List.of(Path.of(file)), terminal)
                    .get(0)
                    .lines();
            given.put("candidates", String.join("\n", candidates));
        }
    }

    OptionalInt size() {
        if (size == null && candidates != null) {
            return OptionalInt.of(candidates.size());
        }
        return size == null ? OptionalInt.empty() : OptionalInt.of(size);
    }

    Map<String, String> parameters() {
        Map<String, String> flags = keys.parameters();
        Optional.ofNullable(colluders).ifPresent(value -> flags.put("colluders", value));
        Optional.ofNullable(expression).ifPresent(value -> flags.put("expr", value));
        Optional.ofNullable(evaluator).ifPresent(value -> flags.put("evaluator", value));
        if (insecure) {
            flags.put("insecure", "true");
        }
        given.forEach((name, value) -> {
            if (!value.equals(flags.computeIfAbsent(name, absent -> value))) {
                throw new BadInputException("--" + name + " and --param " + name + " disagree. Give one of them.");
            }
        });
        return flags;
    }

    /** The terms for {@code parties} parties; unless a size is given, the longest of {@code inputs} sets it. */
    Setup setup(int parties, List<Input> inputs) {
        int longest =
                inputs.stream().mapToInt(input -> input.lines().size()).max().orElse(0);
        return new Setup(parties, size().orElse(Math.max(1, longest)), parameters());
    }

    static void explain(Protocol<?> protocol, Setup setup, Terminal terminal, JsonOption json) {
        setup.check(protocol);
        String reveals = protocol.reveals(setup);
        String plan = protocol.explain(setup).orElse("Reveals: " + reveals);
        json.print(
                terminal,
                new TreeMap<>(Map.of("plan", plan, "reveals", reveals)),
                () -> plan.lines().forEach(terminal::print));
    }
}
