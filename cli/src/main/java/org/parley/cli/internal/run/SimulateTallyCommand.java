package org.parley.cli.internal.run;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Setup;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.ReadingOptions;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.files.RankTable;
import org.parley.tally.spi.TallyProtocol;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tally",
        description = "Find the best of some slots, as a meeting does.",
        footer = EXAMPLE + "simulate tally --rule sum --levels 5 --ranks ranks.csv --optional 2,3")
final class SimulateTallyCommand extends Subcommand implements Runnable {
    @Option(
            names = "--ranks",
            paramLabel = "FILE.csv",
            description = "A row for each party and a rank for each slot; 0 is \"can't come\".")
    @Nullable
    Path ranks;

    @Parameters(paramLabel = "FILE", description = "Instead of --ranks: one party's ranks, one on each line.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--rule",
            paramLabel = "RULE",
            description =
                    "min (fairest), sum (best overall, the default), attendance (most people) or availability (2 is yes, 1 is if need be).")
    @Nullable
    String rule;

    @Option(names = "--levels", paramLabel = "K", description = "The best rank. Default: 5, and 2 under availability.")
    @Nullable
    String levels;

    @Option(
            names = "--optional",
            paramLabel = "PARTIES",
            description =
                    "The parties whose 0 rules out no slot, such as 2,3. All others are required. Default: none, and all under availability.")
    List<String> optional = new ArrayList<>();

    @Option(names = "--quorum", paramLabel = "Q", description = "Deal a key with which any Q parties can finish.")
    @Nullable
    String quorum;

    @Option(
            names = "--keyholders",
            paramLabel = "K",
            description = "Parties after the Kth are guests, who only answer. Default: everyone holds a key.")
    @Nullable
    String keyholders;

    @Mixin
    SetupOptions options = new SetupOptions();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        if ((ranks == null) == files.isEmpty()) {
            throw new BadInputException(
                    "Give either --ranks FILE.csv or one file for each party. See: parley simulate tally --help");
        }
        set("rule", rule);
        set("levels", levels);
        set("optional", optional.isEmpty() ? null : String.join(",", optional));
        set("quorum", quorum);
        set("keyholders", keyholders);
        List<Input> inputs = ranks == null ? reading.inputs(new TallyProtocol(), files, terminal()) : read(ranks);
        Setup setup = options.setup(inputs.size(), inputs);
        if (options.explain) {
            SetupOptions.explain(new TallyProtocol(), setup, terminal(), json);
        } else {
            SimulateCommand.simulate(new TallyProtocol(), setup, inputs, terminal(), json);
        }
    }

    /** Each flag is short for the {@code --param} of the same name. */
    private void set(String name, @Nullable String value) {
        if (value != null && !value.equals(options.given.computeIfAbsent(name, absent -> value))) {
            throw new BadInputException("--" + name + " and --param " + name + " disagree. Give one of them.");
        }
    }

    private List<Input> read(Path file) {
        RankTable table = RankTable.read(reading.open(file, InputKind.NUMBERS), reading.toFileOptions());
        // The levels depend on neither the parties nor the size, which only the table can tell.
        List<Input> inputs = table.inputs(TallyProtocol.levels(options.setup(2, List.of())));
        table.note().ifPresent(terminal()::say);
        return inputs;
    }
}
