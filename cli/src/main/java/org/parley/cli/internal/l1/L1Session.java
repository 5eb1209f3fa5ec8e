package org.parley.cli.internal.l1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.cli.internal.terminal.ResultText;
import org.parley.cli.internal.terminal.RunText;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.terminal.Wording;
import org.parley.client.Client;
import org.parley.client.files.FileOptions;
import org.parley.client.run.RunStatus;
import org.parley.crypto.Cryptosystems;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.Consent;
import org.parley.l1.spi.Executable;
import org.parley.l1.spi.L1Protocol;
import org.parley.l1.spi.RunFailure;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.SourceException;
import org.parley.l1.spi.Translation;
import org.parley.l1.spi.host.Javac;
import org.parley.l1.spi.host.Jdk;
import org.parley.l1.spi.host.LocalHost;

/** What the {@code l1} commands do. It is apart from them so that other commands start without loading the compiler. */
final class L1Session {
    private static final int DEFAULT_KIB = 64;
    private static final int MAX_KIB = 16 << 10;

    private final Terminal terminal;
    private final ClassLoader loader;
    private final Builtins builtins;
    private final FileOptions options;

    L1Session(Terminal terminal, ClassLoader loader, FileOptions options) {
        this.options = options;
        this.terminal = terminal;
        this.loader = loader;
        this.builtins = Builtins.installed(loader);
    }

    /** Runs a command, shows a program's error with its source line, and returns the exit code. */
    int explaining(Consumer<L1Session> command) {
        Jdk.require();
        try {
            command.accept(this);
            return 0;
        } catch (SourceException e) {
            e.report().forEach(terminal::say);
            return 2;
        } catch (RunFailure e) {
            e.report().forEach(terminal::say);
            return e.getCause() instanceof BadInputException ? 2 : 1;
        }
    }

    void compile(Path file, @Nullable Integer players, Path out) {
        List<Translation> translations = translate(file, players);
        Javac.compile(translations, builtins.libraries(), loader);
        try {
            Files.createDirectories(out);
            for (Translation translation : translations) {
                terminal.print(Files.writeString(out.resolve(translation.className() + ".java"), translation.java())
                        .toString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write in " + out, e);
        }
    }

    void run(Path file, @Nullable Integer players, List<String> inputs, NetworkOptions network) {
        LocalHost host = new LocalHost(
                network.latency(), network.bitsPerSecond(), (player, line) -> terminal.print(player + ": " + line));
        List<Translation> translations = translate(file, players);
        List<Map<String, String>> files = translations.stream()
                .map(translation -> L1Files.inputs(inputs, translation, translations.size(), options))
                .toList();
        Executable program = new Executable(translations, builtins, loader);
        long start = System.nanoTime();
        Simulation<?> run =
                program.runLocally(new Simulator(Cryptosystems::deal), host, player -> files.get(player - 1));
        terminal.say(ResultText.cost(run, (System.nanoTime() - start) / 1e9));
    }

    /** Finds whatever would make this player fail at the start, since that would end the run for all. */
    Consent consent(Source source, int players, int player, List<String> inputs) {
        Translation mine = Translation.of(source, players, builtins).get(player - 1);
        Map<String, String> files = L1Files.inputs(inputs, mine, 0, options);
        Javac.compile(List.of(mine), builtins.libraries(), loader);
        return new Consent(Source.digest(source.bundle()), files);
    }

    static RunStatus start(Client client, Source source, List<String> with, Consent consent, @Nullable Integer size) {
        int needed = consent.kibibytes();
        int limit = size != null ? size : Math.max(DEFAULT_KIB, Integer.highestOneBit(2 * needed - 1));
        if (limit < Math.max(1, needed) || limit > MAX_KIB) {
            throw new BadInputException(
                    "Your files take " + needed + " KiB. --size must cover them, and be 1 to " + MAX_KIB + ".");
        }
        return client.runs()
                .start(
                        L1Protocol.NAME,
                        with,
                        OptionalInt.of(limit + 1),
                        Map.of(L1Protocol.SOURCE.name(), source.bundle()),
                        consent.toInput());
    }

    RunStatus join(Client client, String id, String accepted, List<String> inputs) {
        client.refresh();
        RunStatus run = status(client, id);
        String bundle = L1Protocol.bundleOf(run.setup());
        if (!Source.digest(bundle).equalsIgnoreCase(accepted.strip())) {
            throw new BadInputException(
                    "This run's source is not the one that you accept. Read it with `parley l1 show "
                            + Wording.shortId(run.id()) + "`.");
        }
        Consent consent = consent(Source.fromBundle(bundle), run.setup().parties(), playerIn(run, client), inputs);
        if (consent.kibibytes() >= run.setup().size()) {
            throw new BadInputException("Your files take " + consent.kibibytes() + " KiB, but this run allows "
                    + (run.setup().size() - 1) + ". Ask for a new run with a larger --size.");
        }
        return client.runs().join(id, consent.toInput());
    }

    void show(Client client, String id, boolean source) {
        RunStatus run = status(client, id);
        int player = playerIn(run, client);
        if (source || run.state() == RunStatus.State.INVITED) {
            String bundle = L1Protocol.bundleOf(run.setup());
            // Numbering the lines keeps a file's text from passing for a heading.
            Source.unbundle(bundle).forEach((name, text) -> {
                terminal.print("== " + name);
                List<String> lines = text.lines().toList();
                IntStream.range(0, lines.size())
                        .forEach(i -> terminal.print(String.format(Locale.ROOT, "%4d  %s", i + 1, lines.get(i))));
            });
            terminal.print("Digest: " + Source.digest(bundle));
        } else if (run.result().map(result -> result.fields().get("output")).orElse(null) instanceof List<?> lines) {
            lines.forEach(line -> terminal.print(player + ": " + line));
        }
        String state = switch (run.state()) {
            case INVITED ->
                "If you trust this source: parley l1 join " + Wording.shortId(run.id()) + " --accept DIGEST";
            case DONE -> "The run is done.";
            default -> "State: " + RunText.summary(run);
        };
        terminal.say("You are player " + player + " of: " + Wording.names(run.parties()) + ". " + state);
    }

    private List<Translation> translate(Path file, @Nullable Integer players) {
        Source source = L1Files.source(file);
        return Translation.of(source, players == null ? source.leastPlayers() : players, builtins);
    }

    private static RunStatus status(Client client, String id) {
        RunStatus run = client.runs().status(id);
        if (!run.protocol().equals(L1Protocol.NAME)) {
            throw new BadInputException(
                    "This is a run of " + run.protocol() + ", not of an L1 program. Use `parley run`.");
        }
        return run;
    }

    private static int playerIn(RunStatus run, Client client) {
        return Wording.emails(run.parties()).indexOf(client.account().me().email()) + 1;
    }
}
