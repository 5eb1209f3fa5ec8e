package org.parley.cli.internal.run;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.ProgressLine;
import org.parley.cli.internal.terminal.ReadingOptions;
import org.parley.cli.internal.terminal.ResultText;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.user.Subcommand;
import org.parley.crypto.Cryptosystems;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "simulate",
        description = "Run all parties of a protocol in this process, with real cryptography.",
        subcommands = {SimulateTallyCommand.class, SimulateYaoCommand.class},
        footer = {
            "",
            "Examples:",
            "  parley simulate mr-sb ada.txt ben.txt cleo.txt",
            "  parley simulate multiset --expr 'rd(1, S1 + S2) & S3' a.txt b.txt c.txt",
            "  parley simulate stats ada.txt ben.txt cleo.txt"
        })
public final class SimulateCommand extends Subcommand implements Runnable {
    @Parameters(index = "0", arity = "0..1", paramLabel = "PROTOCOL", description = "One of `parley protocol list`.")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description =
                    "One party's input: an element or a number per line, best first in a ranking; or a .csv or .tsv table.")
    List<Path> files = new ArrayList<>();

    @Mixin
    SetupOptions options = new SetupOptions();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        if (files.size() < 2) {
            throw new BadInputException(
                    "Name a protocol and one file for each of at least two parties. See: parley simulate --help");
        }
        Protocol<?> protocol = home().plugins().load().named(name);
        List<Input> inputs = reading.inputs(protocol, files, terminal());
        options.readCandidates(protocol, reading, terminal());
        Setup setup = options.setup(inputs.size(), inputs);
        if (options.explain) {
            SetupOptions.explain(protocol, setup, terminal(), json);
        } else {
            simulate(protocol, setup, inputs, terminal(), json);
        }
    }

    static void simulate(Protocol<?> protocol, Setup setup, List<Input> inputs, Terminal terminal, JsonOption json) {
        Simulation<? extends Result> simulation = new Simulator(Cryptosystems::deal)
                .timedBy(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime)
                .reportingTo(new ProgressLine(terminal), System::nanoTime)
                .run(protocol, setup, inputs);
        double cpuSeconds =
                simulation.cpu().stream().reduce(Duration.ZERO, Duration::plus).toMillis() / 1000.0;
        List<? extends Result> results = simulation.results();
        boolean alike = results.stream().map(Result::fields).distinct().count() == 1;
        Result shown = alike
                ? results.get(0)
                : () -> Map.of("parties", results.stream().map(Result::fields).toList());

        Map<String, @Nullable Object> report = new LinkedHashMap<>(shown.fields());
        report.put("rounds", simulation.rounds());
        report.put("bytes", simulation.bytes());
        report.put("cpuSeconds", cpuSeconds);
        json.print(terminal, report, () -> {
            ResultText.of(shown).forEach(terminal::print);
            terminal.say(ResultText.cost(simulation, cpuSeconds) + " of CPU");
        });
    }
}
