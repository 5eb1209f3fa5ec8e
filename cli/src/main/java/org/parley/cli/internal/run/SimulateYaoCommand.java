package org.parley.cli.internal.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Setup;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.user.Subcommand;
import org.parley.garbled.spi.YaoProtocol;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "yao",
        description = "Compute a Boolean circuit between two parties, by Yao's garbled circuits.",
        footer = {"", "Example:", "  parley simulate yao --circuit examples/circuits/add4.txt --input 9 --input 5"})
final class SimulateYaoCommand extends Subcommand implements Runnable {
    @Option(names = "--circuit", required = true, paramLabel = "FILE", description = "A circuit in Bristol Fashion.")
    Path file = Path.of("");

    @Option(
            names = "--input",
            paramLabel = "HEX",
            description = "One for each input of the circuit. Parties 1 and 2 own them in turn. Wire i is bit i.")
    List<String> given = new ArrayList<>();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        CircuitFile circuit = CircuitFile.read(file);
        List<Integer> widths = circuit.circuit().inputBits();
        if (given.size() != widths.size()) {
            throw new BadInputException(file + " has " + widths.size() + " inputs, so give --input as often, not "
                    + given.size() + " times.");
        }
        YaoProtocol protocol = new YaoProtocol();
        List<List<String>> lines = List.of(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < given.size(); i++) {
            try {
                String text = String.join(
                        "", protocol.normalize(Input.of(given.get(i))).lines());
                lines.get(i % 2).add(YaoProtocol.number(text, widths.get(i)).toString(16));
            } catch (IllegalArgumentException e) {
                throw new BadInputException("Input " + (i + 1) + " is " + e.getMessage() + ".", e);
            }
        }
        Setup setup = new Setup(2, lines.get(0).size(), Map.of(YaoProtocol.CIRCUIT.name(), circuit.text()));
        SimulateCommand.simulate(protocol, setup, lines.stream().map(Input::of).toList(), terminal(), json);
    }
}
