package org.parley.cli.internal.l1;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.PeopleOptions;
import org.parley.cli.internal.terminal.ReadingOptions;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.files.FileOptions;
import org.parley.client.run.RunStatus;
import org.parley.l1.spi.Consent;
import org.parley.l1.spi.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "l1",
        description = "Compile and run programs in L1, a language for protocols that mix techniques.",
        footer = {"", "Example:", "  parley l1 run examples/l1/tour.l1 --players 3"})
public final class L1Command extends Subcommand {
    private static final String PROGRAM = "The program's main file.";
    private static final String PLAYERS = "Default: the highest that has code of its own, and at least 2.";
    private static final String INPUT =
            "A private file that the program loads as NAME. NAME can be left out if it is the file's own, or if the program loads only one.";
    private static final String ID = "The run's id, or its first few characters.";

    @Command(
            description = "Write each player's Java program.",
            footer = {"", "Example:", "  parley l1 compile examples/l1/median.l1 --out generated"})
    int compile(
            @Parameters(paramLabel = "FILE", description = PROGRAM) Path file,
            @Option(names = "--out", required = true, paramLabel = "DIR", description = "Gets Player1.java and so on.")
                    Path out,
            @Option(names = "--players", paramLabel = "N", description = PLAYERS) @Nullable Integer players) {
        return session(FileOptions.NONE).explaining(session -> session.compile(file, players, out));
    }

    @Command(
            description = "Run all players in this process. Each line of output starts with its player's number.",
            footer = {"", "Example:", "  parley l1 run examples/l1/median.l1 --input 1:a.txt --input 2:b.txt"})
    int run(
            @Parameters(paramLabel = "FILE", description = PROGRAM) Path file,
            @Option(names = "--players", paramLabel = "N", description = PLAYERS) @Nullable Integer players,
            @Option(
                            names = "--input",
                            paramLabel = "[PLAYER:][NAME=]FILE",
                            description = INPUT + " Without PLAYER, all get it.")
                    @Nullable
                    List<String> inputs,
            @Mixin ReadingOptions reading,
            @Mixin NetworkOptions network) {
        return session(reading.toFileOptions())
                .explaining(session -> session.run(file, players, orNone(inputs), network));
    }

    @Command(
            description = "Start a run over the relay. You are player 1; the others follow in the order given.",
            footer = {"", "Example:", "  parley l1 start median.l1 --with ben@example.org --input mine.txt"})
    int start(
            @Parameters(index = "0", paramLabel = "FILE", description = PROGRAM) Path file,
            @Option(
                            names = "--with",
                            required = true,
                            arity = "1..*",
                            paramLabel = "EMAIL",
                            description = "Another player.")
                    List<String> typed,
            @Option(names = "--input", paramLabel = "[NAME=]FILE", description = INPUT) @Nullable List<String> inputs,
            @Option(
                            names = "--size",
                            paramLabel = "KIB",
                            description =
                                    "The public bound on each player's files. Default: 64, doubled until yours fit.")
                    @Nullable
                    Integer size,
            @Mixin ReadingOptions reading,
            @Mixin JsonOption json) {
        return session(reading.toFileOptions()).explaining(session -> {
            List<String> with = PeopleOptions.addresses(typed);
            Source source = L1Files.source(file);
            Consent consent = session.consent(source, with.size() + 1, 1, orNone(inputs));
            change(client -> {
                RunStatus run = L1Session.start(client, source, with, consent, size);
                terminal().say("Reveals: " + run.reveals());
                json.print(terminal(), Map.of("id", run.id()), () -> terminal().print(run.id()));
            });
        });
    }

    @Command(
            description = "Show the source of a run that you are in, or your output once it is done.",
            footer = {"", "Example:", "  parley l1 show 3f2a"})
    void show(
            @Parameters(paramLabel = "ID", description = ID) String id,
            @Option(names = "--source", description = "Show the source, whatever the run's state.") boolean source) {
        look(client -> session(FileOptions.NONE).show(client, id, source));
    }

    @Command(
            description = "Accept a run's source, and take part. `parley sync` or `parley agent` then carries it on.",
            footer = {"", "Example:", "  parley l1 join 3f2a --program median.l1 --input mine.txt"})
    int join(
            @Parameters(paramLabel = "ID", description = ID) String id,
            @Option(
                            names = "--program",
                            paramLabel = "FILE",
                            description = "Accept the source if it equals your own copy.")
                    @Nullable
                    Path program,
            @Option(
                            names = "--accept",
                            paramLabel = "DIGEST",
                            description = "Or accept the source that `parley l1 show` printed with this digest.")
                    @Nullable
                    String digest,
            @Option(names = "--input", paramLabel = "[NAME=]FILE", description = INPUT) @Nullable List<String> inputs,
            @Mixin ReadingOptions reading,
            @Mixin JsonOption json) {
        if ((program == null) == (digest == null)) {
            throw new BadInputException(
                    "Say which source you accept, with either --program FILE or --accept DIGEST. `parley l1 show " + id
                            + "` prints the source and its digest.");
        }
        return session(reading.toFileOptions()).explaining(session -> {
            String accepted = program == null
                    ? requireNonNull(digest)
                    : Source.digest(L1Files.source(program).bundle());
            change(client -> {
                RunStatus run = session.join(client, id, accepted, orNone(inputs));
                json.print(terminal(), Map.of("id", run.id()), () -> terminal().say("Joined."));
            });
        });
    }

    private L1Session session(FileOptions options) {
        home().plugins().load();
        return new L1Session(terminal(), Thread.currentThread().getContextClassLoader(), options);
    }

    private static List<String> orNone(@Nullable List<String> given) {
        return given == null ? List.of() : given;
    }
}
