package org.parley.cli.internal.run;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.parley.api.Protocol;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.user.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "protocol",
        description = "List the installed protocols, or add one.",
        footer = EXAMPLE + "protocol add over-threshold.jar")
public final class ProtocolCommand extends Subcommand {
    @Command(description = "List the installed protocols with their parameters.", footer = EXAMPLE + "protocol list")
    void list(@Mixin JsonOption json) {
        List<Protocol<?>> protocols = home().plugins().load().all();
        json.print(terminal(), protocols.stream().map(ProtocolCommand::toJson).toList(), () -> {
            for (Protocol<?> protocol : protocols) {
                terminal().print(protocol.name() + " (version " + protocol.version() + ")");
                terminal()
                        .table(protocol.parameters().stream()
                                .map(parameter -> List.of("  " + parameter.name(), parameter.help()))
                                .toList());
            }
        });
    }

    @Command(
            description =
                    "Add a jar's protocols, cryptosystems and L1 libraries. Its code runs with your rights and sees your inputs.",
            footer = EXAMPLE + "protocol add over-threshold.jar")
    void add(@Parameters(paramLabel = "JAR") Path jar) {
        terminal().print("Added " + String.join(", ", home().plugins().add(jar)) + ".");
    }

    private static Map<String, Object> toJson(Protocol<?> protocol) {
        Map<String, String> parameters = new LinkedHashMap<>();
        protocol.parameters().forEach(parameter -> parameters.put(parameter.name(), parameter.help()));
        return new TreeMap<>(Map.of("name", protocol.name(), "version", protocol.version(), "parameters", parameters));
    }
}
