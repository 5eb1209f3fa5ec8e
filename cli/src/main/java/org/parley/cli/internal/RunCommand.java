package org.parley.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.parley.api.Input;
import org.parley.client.run.RunStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run any protocol with other people, over the relay.",
        footer = {"", "Example:", "  parley run start mr-sb --with ben@example.org --input my-ranking.txt"})
final class RunCommand extends Subcommand {
    private static final String ID = "The run's id, or its first few characters.";

    @Command(description = "Start a run. You are party 1; the others follow in the order given.")
    void start(
            @Parameters(index = "0", paramLabel = "PROTOCOL", description = "One of `parley protocol list`.")
                    String protocol,
            @Option(
                            names = "--with",
                            required = true,
                            arity = "1..*",
                            split = ",",
                            paramLabel = "EMAIL",
                            description = "Another party.")
                    List<String> with,
            @Option(names = "--input", required = true, paramLabel = "FILE", description = "Your private input.")
                    Path file,
            @Mixin SetupOptions options,
            @Mixin JsonOption json) {
        Input input = UserFiles.input(file);
        if (options.explain) {
            SetupOptions.explain(
                    home().plugins().load().named(protocol),
                    options.setup(with.size() + 1, List.of(input)),
                    terminal(),
                    json);
            return;
        }
        change(client -> {
            RunStatus run = client.runs().start(protocol, with, options.size(), options.parameters(), input);
            terminal().say("Reveals: " + run.reveals());
            json.print(terminal(), Map.of("id", run.id()), () -> terminal().print(run.id()));
        });
    }

    @Command(description = "Take part in a run. `parley run show` tells what it reveals.")
    void join(
            @Parameters(paramLabel = "ID", description = ID) String id,
            @Option(names = "--input", required = true, paramLabel = "FILE", description = "Your private input.")
                    Path file,
            @Mixin JsonOption json) {
        Input input = UserFiles.input(file);
        change(client -> {
            if (terminal().isInteractive()) {
                client.refresh();
                showTerms(client.runs().status(id));
            }
            RunStatus run = client.runs().join(id, input);
            json.print(terminal(), Map.of("id", run.id()), () -> terminal().say("Joined. Reveals: " + run.reveals()));
        });
    }

    @Command(description = "List your runs.")
    void list(@Mixin JsonOption json) {
        look(client -> {
            List<RunStatus> runs = client.runs().list();
            json.print(terminal(), runs.stream().map(RunText::json).toList(), () -> {
                terminal()
                        .table(runs.stream()
                                .map(run -> List.of(Words.shortId(run.id()), run.protocol(), RunText.summary(run)))
                                .toList());
                if (runs.isEmpty()) {
                    terminal().say("You are in no run. Start one with `parley run start`.");
                }
            });
        });
    }

    @Command(description = "Show a run's terms, whom it waits for, and its result.")
    void show(@Parameters(paramLabel = "ID", description = ID) String id, @Mixin JsonOption json) {
        look(client -> {
            RunStatus run = client.runs().status(id);
            json.print(terminal(), RunText.json(run), () -> RunText.details(run).forEach(terminal()::print));
        });
    }

    @Command(description = "Refuse to take part, which ends the run for everyone.")
    void decline(@Parameters(paramLabel = "ID", description = ID) String id) {
        change(client -> terminal().say(RunText.summary(client.runs().decline(id))));
    }

    @Command(description = "End a run for everyone.")
    void cancel(@Parameters(paramLabel = "ID", description = ID) String id) {
        change(client -> terminal().say(RunText.summary(client.runs().cancel(id))));
    }

    private void showTerms(RunStatus run) {
        if (run.state() == RunStatus.State.INVITED) {
            RunText.terms(run).forEach(terminal()::say);
            confirm("Join?");
        }
    }
}
