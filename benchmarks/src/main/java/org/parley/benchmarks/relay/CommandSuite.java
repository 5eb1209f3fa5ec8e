package org.parley.benchmarks.relay;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.benchmarks.Command;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Table;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

/** How long a user waits for a command: the launcher, a new JVM, and a real server on loopback. */
public final class CommandSuite {
    private static final int MEETINGS = 10;
    private static final int SLOTS = 30;
    private static final int PEOPLE = 10;

    private CommandSuite() {}

    public static boolean run(PerformancePage page) throws Exception {
        try (Deployment deployment = Deployment.single(page.checkout())) {
            Path homes = deployment.place().data().resolveSibling("users");
            List<String> ids = prepare(deployment.link().text(), homes);
            Path home = homes.resolve("0");
            seconds(page, home, "meeting", "list");

            double[] lists = new double[MEETINGS];
            double[] answers = new double[MEETINGS];
            for (int i = 0; i < MEETINGS; i++) {
                lists[i] = seconds(page, home, "meeting", "list");
                answers[i] = seconds(page, home, "meeting", "answer", ids.get(i), "1", "2=3");
            }
            Arrays.sort(lists);
            Arrays.sort(answers);
            boolean met = lists[MEETINGS / 2] <= 1;
            Table table = new Table("Command", "Median (s)", "Slowest (s)", "Target");
            table.row(
                    "`meeting list`",
                    lists[MEETINGS / 2],
                    lists[MEETINGS - 1],
                    "≤ 1 s: " + (met ? "met" : "**missed**"));
            table.row("`meeting answer`", answers[MEETINGS / 2], answers[MEETINGS - 1], "");
            page.write("commands", table + "\n\n" + PerformancePage.machine());
            return met;
        }
    }

    /** Meetings that the second person has answered, and the first has seen. */
    private static List<String> prepare(String link, Path homes) {
        List<Client> people = IntStream.range(0, PEOPLE)
                .mapToObj(i -> Client.register(
                        ClientSettings.in(homes.resolve("" + i)), link, "Person " + i, i + "@example.org"))
                .toList();
        Details details = new Details("Planning", "", "", ZoneOffset.UTC, Duration.ofHours(1));
        List<Slot> slots = IntStream.rangeClosed(1, SLOTS)
                .mapToObj(day ->
                        Slot.at(Instant.parse("2999-01-01T09:00:00Z").plus(Duration.ofDays(day)), details.duration()))
                .toList();
        List<Invitee> others = IntStream.range(1, PEOPLE)
                .mapToObj(i -> new Invitee(i + "@example.org", Invitee.Need.BY_RULE))
                .toList();
        List<String> ids = Stream.generate(() -> people.get(0)
                        .meetings()
                        .create(Proposal.of(details, slots, others))
                        .id())
                .limit(MEETINGS)
                .toList();
        people.get(1).refresh();
        ids.forEach(id -> people.get(1).meetings().answer(id, Answer.parse(slots, "2 1")));
        people.get(1).sync();
        people.get(0).refresh();
        people.forEach(Client::close);
        return ids;
    }

    private static double seconds(PerformancePage page, Path home, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(page.checkout().resolve("packaging/bin/parley").toString(), "--home", home.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment()
                .put(
                        "PARLEY_JAR",
                        page.checkout().resolve("cli/target/parley.jar").toString());
        long start = System.nanoTime();
        Command.output(builder);
        return (System.nanoTime() - start) / 1e9;
    }
}
