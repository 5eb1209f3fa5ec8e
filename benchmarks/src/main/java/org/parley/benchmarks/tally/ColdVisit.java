package org.parley.benchmarks.tally;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.parley.benchmarks.Command;
import org.parley.benchmarks.tally.Cores.Timed;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.Tally.Answered;
import org.parley.tally.spi.TallyRule;

/** What the last answer and the first finish cost in a new JVM with a small heap. */
public record ColdVisit(double coldSeconds, double answerCpu, double finishCpu, int stateBytes) {
    private static final int ROUNDS = 3;

    static Poll poll(int people, int slots, int levels) {
        return new Poll(TallyRule.SUM, people, 0, slots, levels);
    }

    static ColdVisit measure(Poll poll) throws IOException, InterruptedException {
        Tally tally = poll.tally(OptionalInt.empty());
        Optional<byte[]> state = Optional.empty();
        for (int person = 0; person < poll.people() - 1; person++) {
            state = Optional.of(tally.answer(state, person, poll.ranks(person), false, Optional.empty(), new Cores())
                    .state());
        }
        Path file = Files.write(Files.createTempFile("parley-tally", ".state"), state.orElseThrow());
        try {
            String[] figures = Command.output(List.of(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx256m",
                            "-cp",
                            System.getProperty("java.class.path"),
                            ColdVisit.class.getName(),
                            "" + poll.people(),
                            "" + poll.slots(),
                            "" + poll.levels(),
                            file.toString()))
                    .split(" ", -1);
            return new ColdVisit(
                    Double.parseDouble(figures[0]),
                    Double.parseDouble(figures[1]),
                    Double.parseDouble(figures[2]),
                    Integer.parseInt(figures[3]));
        } finally {
            Files.delete(file);
        }
    }

    /** The new JVM. Takes people, slots, levels and the file with the state before the last answer. */
    public static void main(String[] arguments) throws IOException {
        Poll poll =
                poll(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
        Optional<byte[]> state = Optional.of(Files.readAllBytes(Path.of(arguments[3])));
        int last = poll.people() - 1;
        for (int round = 1; round <= ROUNDS; round++) {
            Timed<Answered> answer = Cores.time(cores -> poll.tally(OptionalInt.empty())
                    .answer(state, last, poll.ranks(last), false, Optional.empty(), cores));
            Timed<byte[]> finish = Cores.time(cores -> poll.tally(OptionalInt.empty())
                    .finish(
                            answer.value().state(),
                            poll.people(),
                            0,
                            answer.value().secret(),
                            cores));
            if (round == 1) {
                System.out.print(answer.elapsedSeconds() + " ");
            } else if (round == ROUNDS) {
                System.out.println(answer.cpuSeconds() + " " + finish.cpuSeconds() + " "
                        + answer.value().state().length);
            }
        }
    }
}
