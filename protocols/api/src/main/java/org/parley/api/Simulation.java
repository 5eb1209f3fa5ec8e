package org.parley.api;

import java.time.Duration;
import java.util.List;

/**
 * What happened in a simulated run.
 *
 * @param results each party's result, in order
 * @param transcript everything posted, in log order
 * @param cpu each party's processor time by the simulator's CPU clock; zero without one
 */
public record Simulation<R>(List<R> results, List<Post> transcript, List<Duration> cpu) {
    /**
     * One entry of the log, as far as the relay would see it.
     *
     * @param recipient the one party who can read the message, or 0 for everyone
     * @param round one more than the highest round among the messages that its sender had read
     */
    public record Post(int sender, int recipient, String step, int round, int messageBytes, int noteBytes) {}

    /** The result of a protocol in which all parties get the same. */
    public R result() {
        R first = results.get(0);
        if (!results.stream().allMatch(first::equals)) {
            throw new IllegalStateException("The parties' results differ.");
        }
        return first;
    }

    /** The longest chain of messages in which each needed the one before. */
    public int rounds() {
        return transcript.stream().mapToInt(Post::round).max().orElse(0);
    }

    /** The size of all messages and notes together. */
    public long bytes() {
        return transcript.stream()
                .mapToLong(post -> (long) post.messageBytes() + post.noteBytes())
                .sum();
    }

    @Override
    public String toString() {
        return "Simulation[" + results.size() + " parties, " + rounds() + " rounds, " + bytes() + " bytes]";
    }
}
