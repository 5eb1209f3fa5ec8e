package org.parley.it;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.parley.api.Protocols;
import org.parley.cli.internal.CommandTree;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** What scripts can depend on, one fact a line. */
final class Surface {
    /** Fields whose values are words that a script compares. */
    private static final Set<String> WORDS = Set.of("state", "status", "task", "kind", "rule", "protocol");

    private final SortedSet<String> facts = new TreeSet<>();
    private final World world;

    private Surface(World world) {
        this.world = world;
    }

    static CommandLine tree() {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return CommandTree.of(new Terminal(nowhere, nowhere, Map.of()), List.of());
    }

    static Stream<CommandSpec> commands(CommandLine root) {
        return Stream.concat(
                Stream.of(root.getCommandSpec()),
                root.getSubcommands().values().stream().flatMap(Surface::commands));
    }

    /** Each command and flag, and how many values it takes. A new flag that is required changes its command's line. */
    static SortedSet<String> flags() {
        SortedSet<String> facts = new TreeSet<>();
        commands(tree()).forEach(command -> {
            String name = command.qualifiedName();
            facts.add(name + " requires "
                    + command.options().stream()
                            .filter(option -> option.required())
                            .map(option -> option.longestName())
                            .sorted()
                            .toList());
            // What may now be given several times can still be given once.
            for (PositionalParamSpec each : command.positionalParameters()) {
                facts.add(name + " argument " + each.index() + " takes " + each.arity());
                if (each.arity().min() == 1) {
                    facts.add(name + " argument " + each.index().min() + " takes 1");
                }
            }
            command.options().stream()
                    .filter(option -> !option.usageHelp())
                    .forEach(option -> Stream.of(option.names()).forEach(flag -> {
                        String once = name + " " + flag + " takes " + option.arity();
                        facts.add(once);
                        facts.add(once + (option.isMultiValue() ? ", repeated" : ""));
                    }));
        });
        Protocols.installed(Surface.class.getClassLoader()).all().stream()
                .filter(protocol -> protocol.getClass().getName().matches(".*\\.(internal|spi)\\..*"))
                .forEach(protocol -> protocol.parameters()
                        .forEach(each -> facts.add("protocol " + protocol.name() + " --param " + each.name())));
        return facts;
    }

    /** Each JSON field and its type, from running every command that prints JSON. */
    static SortedSet<String> json(World world) throws IOException {
        Surface surface = new Surface(world);
        surface.simulations();
        Stream.of("p1", "p2", "p3").forEach(world::register);
        surface.people();
        surface.meetings();
        surface.runs();
        surface.see("p1", "admin list", "--data", world.folder.resolve("servers"));
        surface.see("p1", "admin usage", "--data", world.folder.resolve("servers"));
        return surface.facts;
    }

    private void simulations() throws IOException {
        Path ranking = file("A\nB\n");
        Path numbers = file("1\n2.5\n");
        for (String protocol : List.of("mr-sb", "sr-sb", "mr-rb", "sr-rb", "borda")) {
            see("p1", "simulate " + protocol, ranking, ranking);
        }
        see("p1", "simulate auction", file("3\n"), file("5\n"));
        see("p1", "simulate multiset", "--expr", "S1 & S2", ranking, ranking);
        see("p1", "simulate tally", "--rule", "sum", "--levels", 2, "--ranks", file("1,2\n2,2\n"));
        see("p1", "simulate stats", numbers, numbers);
        see("p1", "simulate dot-product", numbers, numbers);
        see(
                "p1",
                "simulate yao",
                "--circuit",
                Cli.ROOT.resolve("examples/circuits/add4.txt"),
                "--input",
                9,
                "--input",
                5);
        see("p1", "protocol list");
        see(
                "p1",
                "calendar free",
                file("BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR\n"),
                "--zone",
                "UTC",
                "--slot",
                "2091-03-01T09:00/2091-03-01T10:00");
    }

    private void people() {
        see("p1", "identity show");
        as("p1", "friends", "add", "p2@example.org");
        see("p1", "friends list");
        see("p2", "friends list");
        as("p2", "friends", "accept", "p1@example.org");
        see("p1", "friends list");
        see("p1", "friends verify", "p2@example.org");
        see("p1", "chat group", "--title", "Rowers", "--with", "p2@example.org");
        as("p1", "chat", "send", "p2@example.org", "Hello");
        see("p2", "chat show", "p1@example.org");
        see("p2", "chat list");
    }

    private void meetings() {
        JsonObject made = see(
                        "p1",
                        "meeting create",
                        "--title",
                        "T",
                        "--zone",
                        "UTC",
                        "--slot",
                        "2091-03-01T09:00",
                        "--day",
                        "2091-03-02",
                        "--deadline",
                        "2091-02-01T09:00",
                        "--min-answers",
                        2,
                        "--invite",
                        "p2@example.org,p3@example.org")
                .getAsJsonObject();
        String id = made.get("id").getAsString();
        see("p1", "meeting share", id);
        see("p2", "meeting join", made.get("link").getAsString());
        see("p2", "meeting show", id);
        see("p1", "meeting answer", id, "1=2");
        see("p2", "meeting answer", id, "1=2");
        see("p1", "meeting close", id);
        as("p2", "sync");
        see("p1", "meeting show", id);
        see("p1", "meeting pick", id, 1);
        see("p1", "meeting list");
    }

    private void runs() throws IOException {
        Path ranking = file("A\nB\n");
        String id = see("p1", "run start", "mr-sb", "--with", "p2@example.org", "--input", ranking)
                .getAsJsonObject()
                .get("id")
                .getAsString();
        see("p2", "run show", id);
        see("p2", "run join", id, "--input", ranking);
        List<Client> both = List.of(world.open("p1"), world.open("p2"));
        World.syncInTurn(id, both);
        see("p1", "run show", id);
        see("p1", "run list");
        World.syncInTurn(
                World.startAndJoin("triples", Map.of("count", "1"), both, List.of(List.of(), List.of())), both);
        see("p1", "run stock");
        Path program = file("output(id());");
        id = see("p1", "l1 start", program, "--with", "p2@example.org")
                .getAsJsonObject()
                .get("id")
                .getAsString();
        see("p2", "l1 join", id, "--program", program);
    }

    private Cli as(String user, Object... arguments) {
        return Cli.in(world.folder.resolve(user), arguments).ok();
    }

    private JsonElement see(String user, String command, Object... arguments) {
        JsonElement printed = Cli.parse(as(
                        user,
                        Stream.of(command.split(" ", -1), new Object[] {"--json"}, arguments)
                                .flatMap(Stream::of)
                                .toArray())
                .out());
        note(command + " ", "", printed);
        return printed;
    }

    private void note(String path, String name, JsonElement value) {
        facts.add(path.strip());
        if (value.isJsonObject()) {
            value.getAsJsonObject().asMap().forEach((field, inner) -> note(path + "." + field, field, inner));
        } else if (value.isJsonArray()) {
            value.getAsJsonArray().forEach(element -> note(path + "[]", name, element));
        } else if (value instanceof JsonPrimitive plain) {
            facts.add(path + " is "
                    + (plain.isNumber()
                            ? "a number"
                            : plain.isBoolean() ? "a boolean" : WORDS.contains(name) ? plain : "a string"));
        }
    }

    private Path file(String content) throws IOException {
        return Files.writeString(Files.createTempFile(world.folder, "input", ".txt"), content);
    }
}
