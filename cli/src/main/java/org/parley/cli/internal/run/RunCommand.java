package org.parley.cli.internal.run;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.PeopleOptions;
import org.parley.cli.internal.terminal.ReadingOptions;
import org.parley.cli.internal.terminal.RunText;
import org.parley.cli.internal.terminal.Wording;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.Client;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.client.run.StockLevel;
import org.parley.wire.spi.LinkForm;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run any protocol with other people, over the relay.",
        footer = EXAMPLE + "run start mr-sb --with ben@example.org --input my-ranking.txt")
public final class RunCommand extends Subcommand {
    private static final String ID = "The run's id, or its first few characters.";
    private static final String CIRCUIT = "For yao: your copy of the circuit, in Bristol Fashion.";
    private static final String INPUT = "Your private input. Every protocol but triples needs one.";

    @Command(
            description = "Start a run. You are party 1; the others follow in the order given.",
            footer = EXAMPLE + "run start mr-sb --with ben@example.org --input my-ranking.txt")
    void start(
            @Parameters(index = "0", paramLabel = "PROTOCOL", description = "One of `parley protocol list`.")
                    String protocol,
            @Option(
                            names = "--with",
                            required = true,
                            arity = "1..*",
                            paramLabel = "EMAIL",
                            description = "Another party.")
                    List<String> typed,
            @Option(
                            names = "--title",
                            paramLabel = "T",
                            defaultValue = "",
                            description = "What the others see the run as.")
                    String title,
            @Option(names = "--input", paramLabel = "FILE", description = INPUT) @Nullable Path file,
            @Option(names = "--circuit", paramLabel = "FILE", description = CIRCUIT) @Nullable Path circuit,
            @Mixin SetupOptions options,
            @Mixin ReadingOptions reading,
            @Mixin JsonOption json) {
        Protocol<?> named = home().plugins().load().named(protocol);
        List<String> with = PeopleOptions.addresses(typed);
        Input input = input(named, file, reading);
        options.readCandidates(named, reading, terminal());
        if (circuit != null) {
            CircuitFile own = CircuitFile.read(circuit);
            options.given.put("circuit", own.text());
            own.check(1, input);
        }
        if (options.explain) {
            SetupOptions.explain(
                    named,
                    Setup.toStart(named, with.size() + 1, options.size(), options.parameters(), input),
                    terminal(),
                    json);
            return;
        }
        change(client -> {
            RunStatus run = client.runs().start(title, protocol, with, options.size(), options.parameters(), input);
            terminal().say("Reveals: " + run.reveals());
            announce(client, run, json);
        });
    }

    private void announce(Client client, RunStatus run, JsonOption json) {
        String link = client.runs().link(run.id());
        List<String> unregistered = run.people().stream()
                .filter(party -> party.attendance() == RunParty.Attendance.NEEDS_LINK)
                .map(party -> party.contact().email())
                .toList();
        if (!unregistered.isEmpty()) {
            terminal().say("Not registered yet: " + String.join(", ", unregistered) + ". Send them this link: " + link);
        }
        json.print(
                terminal(),
                new TreeMap<>(Map.of("id", run.id(), "link", link)),
                () -> terminal().print(run.id()));
    }

    @Command(
            description = "Print a run's link, which admits only those who are invited.",
            footer = EXAMPLE + "run link 9b2e47d0")
    void link(@Parameters(paramLabel = "ID", description = ID) String id) {
        look(client -> terminal().print(client.runs().link(id)));
    }

    @Command(
            description = "Start your run again, without some people or with more room. The others join anew.",
            footer = EXAMPLE + "run restart 9b2e47d0 --without ben@example.org")
    void restart(
            @Parameters(index = "0", paramLabel = "ID", description = ID) String id,
            @Option(names = "--without", paramLabel = "EMAIL", description = "A party to leave out.") @Nullable
                    List<String> without,
            @Option(names = "--size", paramLabel = "N", description = "Default: the largest that anyone has asked for.")
                    @Nullable
                    Integer size,
            @Mixin JsonOption json) {
        change(client -> announce(
                client,
                client.runs()
                        .restart(
                                id,
                                without == null ? List.of() : without,
                                size == null ? OptionalInt.empty() : OptionalInt.of(size)),
                json));
    }

    @Command(
            name = "ask-size",
            description = "Ask the starter for a size that your longer input fits.",
            footer = EXAMPLE + "run ask-size 9b2e47d0 --input customers.csv")
    void askSize(
            @Parameters(paramLabel = "ID", description = ID) String id,
            @Option(names = "--input", required = true, paramLabel = "FILE", description = "Your private input.")
                    Path file,
            @Mixin ReadingOptions reading) {
        change(client -> {
            client.refresh();
            Protocol<?> protocol =
                    client.runs().protocols().named(client.runs().status(id).protocol());
            RunStatus run = client.runs().askForSize(id, input(protocol, file, reading));
            terminal()
                    .say("Asked for a size of " + run.wantedSize().orElse(0) + ". Join the new run once it is there.");
        });
    }

    @Command(
            description = "Take part in a run. `parley run show` tells what it reveals.",
            footer = EXAMPLE + "run join 9b2e47d0 --input my-ranking.txt")
    void join(
            @Parameters(paramLabel = "ID|LINK", description = "The run's id, its first few characters, or its link.")
                    String idOrLink,
            @Option(names = "--input", paramLabel = "FILE", description = INPUT) @Nullable Path file,
            @Option(names = "--circuit", paramLabel = "FILE", description = CIRCUIT) @Nullable Path circuit,
            @Mixin ReadingOptions reading,
            @Mixin JsonOption json) {
        change(client -> {
            client.refresh();
            RunStatus invitation = LinkForm.JOIN.startsIn(idOrLink)
                    ? client.runs().accept(idOrLink)
                    : client.runs().status(idOrLink);
            // Joining a run whose protocol is missing is refused below, with the reason.
            Input input = home().plugins()
                    .load()
                    .find(invitation.protocol())
                    .map(protocol -> input(protocol, file, reading))
                    .orElseGet(Input::of);
            CircuitFile.checkJoining(invitation, circuit, input);
            if (terminal().isInteractive()) {
                showTerms(invitation);
            }
            RunStatus run = client.runs().join(invitation.id(), input);
            json.print(terminal(), Map.of("id", run.id()), () -> terminal().say("Joined. Reveals: " + run.reveals()));
        });
    }

    @Command(description = "List your runs.", footer = EXAMPLE + "run list")
    void list(@Mixin JsonOption json) {
        look(client -> {
            List<RunStatus> runs = client.runs().list();
            json.print(terminal(), runs.stream().map(RunText::json).toList(), () -> {
                terminal()
                        .table(runs.stream()
                                .map(run -> List.of(Wording.shortId(run.id()), run.protocol(), RunText.summary(run)))
                                .toList());
                if (runs.isEmpty()) {
                    terminal().say("You are in no run. Start one with `parley run start`.");
                }
            });
        });
    }

    @Command(
            description = "Show a run's terms, whom it waits for, and its result.",
            footer = EXAMPLE + "run show 9b2e47d0")
    void show(@Parameters(paramLabel = "ID", description = ID) String id, @Mixin JsonOption json) {
        look(client -> {
            RunStatus run = client.runs().status(id);
            json.print(terminal(), RunText.json(run), () -> RunText.details(run).forEach(terminal()::print));
        });
    }

    @Command(
            description =
                    "List the triples in stock for dot-product. `parley run start triples --with EMAIL` makes more.",
            footer = EXAMPLE + "run stock")
    void stock(@Mixin JsonOption json) {
        look(client -> {
            List<StockLevel> levels = client.runs().stock();
            json.print(terminal(), levels.stream().map(RunText::json).toList(), () -> {
                terminal()
                        .table(levels.stream()
                                .map(level -> List.of(level.partner().toString(), level.kind(), level.left() + " left"))
                                .toList());
                if (levels.isEmpty()) {
                    terminal().say("Nothing is in stock. Make some with `parley run start triples --with EMAIL`.");
                }
            });
        });
    }

    @Command(
            description = "Refuse to take part, which ends the run for everyone.",
            footer = EXAMPLE + "run decline 9b2e47d0")
    void decline(@Parameters(paramLabel = "ID", description = ID) String id) {
        change(client -> terminal().say(RunText.summary(client.runs().decline(id))));
    }

    @Command(description = "End a run for everyone.", footer = EXAMPLE + "run cancel 9b2e47d0")
    void cancel(@Parameters(paramLabel = "ID", description = ID) String id) {
        change(client -> terminal().say(RunText.summary(client.runs().cancel(id))));
    }

    private Input input(Protocol<?> protocol, @Nullable Path file, ReadingOptions reading) {
        if (protocol.takesInput() == (file == null)) {
            throw new BadInputException(protocol.name()
                    + (file == null
                            ? " needs your input. Name its file with --input FILE."
                            : " takes no input. Leave out --input."));
        }
        return file == null
                ? Input.of()
                : reading.inputs(protocol, List.of(file), terminal()).get(0);
    }

    private void showTerms(RunStatus run) {
        if (run.state() == RunStatus.State.INVITED) {
            RunText.terms(run).forEach(terminal()::say);
            confirm("Join?");
        }
    }
}
