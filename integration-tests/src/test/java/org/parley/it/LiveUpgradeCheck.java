package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An installation of the release before this one is in use, and is upgraded: first the servers, then one client after another. */
@EnabledIfSystemProperty(
        named = "parley.previous",
        matches = ".+",
        disabledReason = "it needs the previous release's jar")
class LiveUpgradeCheck {
    private static final List<String> PEOPLE = List.of("ada", "ben", "cleo");
    private static final Map<String, String> RANKINGS = Map.of("ada", "1 2 3", "ben", "2 1 3", "cleo", "2 3 1");

    @TempDir
    Path folder;

    private final Set<String> upgraded = new HashSet<>();
    private final Map<String, String> ids = new HashMap<>();
    private EarlierRelease earlier;

    @ParameterizedTest
    @ValueSource(strings = {"SQLite", "MongoDB"})
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void nothingIsLostAndWhoeverLagsIsToldWhatToDo(String store) throws Exception {
        try (EarlierRelease release = new EarlierRelease(Path.of(System.getProperty("parley.previous")));
                Processes processes = new Processes(folder.resolve("logs"))) {
            earlier = release;
            if (store.equals("MongoDB")) {
                processes.environment.put("PARLEY_MONGO", Tools.newDatabase().uri());
            }
            Object[] serve = {"serve", "--data", folder.resolve("servers"), "--port", Cluster.freePorts(3), "--pool", 0
            };
            Process servers =
                    processes.jar(earlier.jar, serve).awaitSaying("server.link").process();
            PEOPLE.forEach(name -> as(
                    name,
                    "register",
                    "--server",
                    folder.resolve("servers/server.link"),
                    "--name",
                    name,
                    "--email",
                    World.email(name)));
            endSome();
            beginSome();
            assertThat(states("meeting"))
                    .contains(
                            "open", "finishing", "too-few", "tied", "decided", "no-slot", "needs-consent", "cancelled");
            assertThat(states("run")).contains("waiting", "your-turn", "done", "cancelled");
            List<Map<String, JsonElement>> before =
                    PEOPLE.stream().map(this::seenBy).toList();

            servers.destroy();
            servers.waitFor();
            processes.parley(serve).awaitSaying("server.link");
            assertThat(PEOPLE.stream().map(this::seenBy)).isEqualTo(before);
            as("cleo", "chat", "send", ids.get("group"), "From the old app");

            for (String name : PEOPLE) {
                upgrade(name);
                PEOPLE.stream().filter(other -> !upgraded.contains(other)).forEach(this::assertToldToUpdate);
            }
            finishAll();
            assertResults();
        }
    }

    private void endSome() {
        as("ada", "friends", "add", World.email("ben"));
        as("ben", "friends", "accept", World.email("ada"));
        as("ada", "chat", "send", World.email("ben"), "To a friend");
        ids.put(
                "group",
                id(as(
                        "ada",
                        "chat",
                        "group",
                        "--json",
                        "--title",
                        "Rowers",
                        "--with",
                        World.email("ben"),
                        World.email("cleo"))));
        as("ben", "chat", "send", ids.get("group"), "To the group");
        answer(meeting("decided"), "1 2 3", "2 1 3", "2 3 1");
        as("ben", "chat", "send", ids.get("decided"), "To the meeting");
        answer(meeting("tied"), "1=2", "1=2", "1=2");
        answer(meeting("no-slot"), "1", "2", "3");
        answer(meeting("needs-consent"), "2", "2", "3");
        answer(meeting("too-few"), "1 2 3");
        as("ada", "meeting", "close", ids.get("too-few"));
        as("ada", "meeting", "cancel", meeting("cancelled"));
        join(run("done", "mr-sb"), "ben", "cleo");
        as("ben", "run", "decline", run("declined", "mr-sb"));
        for (int round = 0; round < 8; round++) {
            PEOPLE.forEach(name -> as(name, "sync"));
        }
        as("ada", "meeting", "rerun", ids.get("needs-consent"));
    }

    /** Cleo acts last, so that the others still owe their steps. */
    private void beginSome() {
        meeting("unanswered");
        answer(meeting("half"), "1 2 3");
        List<String> closing = List.of(
                meeting("finishing"), meeting("quorum", "--quorum", 2), meeting("mpros", "--protocol", "sr-sb"));
        closing.forEach(id -> answer(id, "1 2 3", "2 1 3"));
        run("invited", "mr-sb");
        List<String> running = List.of(
                run("mr-sb", "mr-sb"),
                run("multiset", "multiset", "--param", "expr=S1 & S2 & S3"),
                run("stats", "stats"),
                run("tally", "tally"));
        running.forEach(id -> join(id, "ben"));
        running.forEach(id -> join(id, "cleo"));
        closing.forEach(id -> as("cleo", "meeting", "answer", id, 2, 3, 1));
    }

    /** The new release shows all that the old one did, and then begins something that only it can do. */
    private void upgrade(String name) {
        Map<String, JsonElement> before = seenBy(name);
        upgraded.add(name);
        Map<String, JsonElement> after = seenBy(name);
        if (name.equals("ada")) {
            assertThat(after).containsAllEntriesOf(before);
            meeting("new");
            run("new run", "mr-sb");
        } else {
            // What the old app could not read is back, so only what has ended must be the same.
            Stream.of("decided", "tied", "no-slot", "cancelled", "done", "declined", "group")
                    .forEach(ended ->
                            assertThat(after.get(ids.get(ended))).isNotNull().isEqualTo(before.get(ids.get(ended))));
        }
        as(name, "sync");
    }

    private void assertToldToUpdate(String name) {
        assertThat(earlier.in(folder.resolve(name), "meeting", "show", ids.get("new"))
                        .err())
                .contains("Update");
        assertThat(earlier.in(folder.resolve(name), "run", "join", ids.get("new run"), "--input", input(name))
                        .err())
                .contains("Update");
        assertThat(earlier.in(folder.resolve(name), "meeting", "answer", ids.get("half"), 2, 1, 3)
                        .err())
                .contains("needs a later release");
        assertThat(as(name, "meeting", "show", ids.get("finishing")).out()).contains("needs a later release");
        as(name, "sync");
    }

    private void finishAll() {
        as("ada", "meeting", "extend", ids.get("too-few"));
        Stream.of("invited", "new run").forEach(run -> join(ids.get(run), "ben", "cleo"));
        for (int round = 0; round < 12; round++) {
            for (String name : PEOPLE) {
                as(name, "sync");
                for (JsonObject meeting : listed(name, "meeting")) {
                    String id = meeting.get("id").getAsString();
                    switch (meeting.get("task").getAsString()) {
                        case "answer" -> answerAs(name, id, RANKINGS.get(name));
                        case "agree" -> as(name, "meeting", "agree", id);
                        default -> {}
                    }
                }
            }
        }
    }

    private void assertResults() {
        Map<String, String> due = new HashMap<>();
        Stream.of("decided", "too-few", "unanswered", "half", "finishing", "quorum", "new")
                .forEach(name -> due.put(name, "{state: 'decided', score: 14, winners: [2]}"));
        due.put("mpros", "{state: 'decided', score: 8, winners: [2]}");
        due.put("needs-consent", "{state: 'decided', score: 2, winners: [2]}");
        due.put("tied", "{state: 'tied', score: 15, winners: [1, 2]}");
        Stream.of("done", "invited", "mr-sb", "new run")
                .forEach(name -> due.put(name, "{result: {score: 2, winners: ['2']}}"));
        due.put("multiset", "{result: {elements: {'1': 1, '2': 1, '3': 1}}}");
        due.put("stats", "{result: {sum: 18, mean: 2, variance: 0.66666666666666667}}");
        due.put("tally", "{result: {score: 7, winners: [3]}}");
        for (String name : PEOPLE) {
            Map<String, JsonElement> seen = seenBy(name);
            due.forEach((what, fields) -> assertThat(
                            seen.get(ids.get(what)).getAsJsonObject().asMap())
                    .as("%s for %s", what, name)
                    .containsAllEntriesOf(Cli.parse(fields).getAsJsonObject().asMap()));
            assertThat(seen.get(ids.get("group")).toString()).contains("To the group", "From the old app");
            assertThat(seen.get("chat " + ids.get("decided")).toString()).contains("To the meeting");
        }
        assertThat(as("ben", "chat", "show", World.email("ada")).out()).contains("To a friend");
    }

    /** By id, what both releases print of each meeting and run, and of two chats. */
    private Map<String, JsonElement> seenBy(String name) {
        Map<String, JsonElement> seen = new TreeMap<>();
        for (String kind : List.of("meeting", "run")) {
            for (JsonObject each : listed(name, kind)) {
                each.keySet()
                        .retainAll(Set.of("id", "state", "slots", "score", "winners", "parties", "size", "result"));
                seen.put(each.get("id").getAsString(), each);
            }
        }
        seen.put(
                ids.get("group"),
                Cli.parse(as(name, "chat", "show", ids.get("group"), "--json").out()));
        seen.put(
                "chat " + ids.get("decided"),
                Cli.parse(as(name, "chat", "show", ids.get("decided"), "--json").out()));
        return seen;
    }

    private List<String> states(String kind) {
        return listed("ada", kind).stream()
                .map(each -> each.get("state").getAsString())
                .toList();
    }

    private List<JsonObject> listed(String name, String kind) {
        return Cli.parse(as(name, kind, "list", "--json").out()).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private String meeting(String name, Object... options) {
        Object[] create = {
            "meeting",
            "create",
            "--json",
            "--title",
            name,
            "--zone",
            "UTC",
            "--invite",
            World.email("ben") + "," + World.email("cleo"),
            "--day",
            "2091-03-01",
            "--day",
            "2091-03-02",
            "--day",
            "2091-03-03"
        };
        return ids.computeIfAbsent(
                name,
                absent -> id(
                        as("ada", Stream.of(create, options).flatMap(Stream::of).toArray())));
    }

    private void answer(String id, String... rankings) {
        IntStream.range(0, rankings.length).forEach(i -> answerAs(PEOPLE.get(i), id, rankings[i]));
    }

    private void answerAs(String name, String id, String ranking) {
        as(name, (Object[]) ("meeting answer " + id + " " + ranking).split(" ", -1));
    }

    private String run(String name, String protocol, Object... options) {
        Object[] start = {
            "run",
            "start",
            protocol,
            "--json",
            "--with",
            World.email("ben"),
            World.email("cleo"),
            "--input",
            input("ada")
        };
        return ids.computeIfAbsent(
                name,
                absent -> id(
                        as("ada", Stream.of(start, options).flatMap(Stream::of).toArray())));
    }

    private void join(String id, String... names) {
        Stream.of(names).forEach(name -> as(name, "run", "join", id, "--input", input(name)));
    }

    /** A person's ranking also serves as their list, their numbers and their ranks. */
    private Path input(String name) {
        try {
            return Files.writeString(
                    folder.resolve(name + ".txt"), RANKINGS.get(name).replace(' ', '\n'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String id(Cli printed) {
        return printed.json().get("id").getAsString();
    }

    private Cli as(String name, Object... arguments) {
        Path home = folder.resolve(name);
        return (upgraded.contains(name) ? Cli.in(home, arguments) : earlier.in(home, arguments)).ok();
    }
}
