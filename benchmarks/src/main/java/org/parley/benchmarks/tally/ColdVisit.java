package org.parley.benchmarks.tally;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.parley.benchmarks.ClientJvm;
import org.parley.benchmarks.Command;
import org.parley.benchmarks.tally.Cores.Timed;
import org.parley.tally.spi.TallyRule;

/** What one visit to a poll under {@code availability} costs in a new JVM with a 256 MB heap. */
public record ColdVisit(String kind, double seconds, double cpuSeconds, long bytesFetched, long bytesSent) {
    /** Plays a whole poll, and takes the costliest visit of each kind in a new JVM. */
    static List<ColdVisit> measure(int people, int slots) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("parley-tally");
        PollFolder poll = new PollFolder(folder, poll(people, slots));
        Map<Integer, String> kinds = new HashMap<>(Map.of(
                PollFolder.KEYHOLDERS - 1,
                "last keyholder answers",
                people - 1,
                "last guest answers",
                people,
                "last guest changes",
                poll.closing() + 1,
                "first finish",
                poll.links() - 1,
                "last finish",
                poll.links(),
                "a guest reads"));
        kinds.putIfAbsent(Math.min(people, 20) - 1, "20th answer");
        List<ColdVisit> visits = new ArrayList<>();
        try {
            for (int link = 0; link <= poll.links(); link++) {
                String kind = kinds.get(link);
                if (kind == null) {
                    poll.take(link, new Cores());
                    continue;
                }
                String[] figures = Command.output(ClientJvm.command(
                                256, ColdVisit.class, folder.toString(), "" + people, "" + slots, "" + link))
                        .split(" ", -1);
                visits.add(new ColdVisit(
                        kind,
                        Double.parseDouble(figures[0]),
                        Double.parseDouble(figures[1]),
                        Long.parseLong(figures[2]),
                        Long.parseLong(figures[3])));
            }
            return visits;
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    /** The new JVM. Takes the poll's folder, its people and slots, and the link to make. */
    public static void main(String[] arguments) {
        PollFolder poll = new PollFolder(
                Path.of(arguments[0]), poll(Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2])));
        Timed<Integer> visit = Cores.time(cores -> poll.take(Integer.parseInt(arguments[3]), cores));
        System.out.println(
                visit.elapsedSeconds() + " " + visit.cpuSeconds() + " " + poll.bytesFetched() + " " + visit.value());
    }

    private static Poll poll(int people, int slots) {
        return new Poll(TallyRule.AVAILABILITY, people, 0, slots, 2);
    }
}
