package org.parley.multiset.internal.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The worst-case cost of a schedule, and the limits on it. Work is counted in the unit of {@link Prices}. */
public final class Estimate {
    private static final int MAX_MINUTES_FOR_A_PARTY = 15;
    private static final int MAX_MEBIBYTES = 512;
    private static final int MAX_MEBIBYTES_IN_A_MESSAGE = 16;

    /** Decoded, these take two and a half times as much, which leaves room in a heap of 512 MB. */
    private static final int MAX_MEBIBYTES_HELD = 64;

    private static final int MAX_LEVELS = 10_000;

    /** Work that each of some parties may have to do in a level. */
    public record Charge(int score, WorkKind kind, List<Integer> parties, double work) {}

    private final Settings settings;
    private final double[] work;
    private final List<Charge> charges = new ArrayList<>();
    private double totalWork;
    private double bytes;
    private double longestMessage;
    private double held;
    private int levels;
    private long rounds;

    /** Only one level's result is published, so only the dearest of them counts. */
    private @Nullable Estimate publishing;

    Estimate(Settings settings) {
        this.settings = settings;
        this.work = new double[settings.parties() + 1];
    }

    public Optional<String> excess() {
        return excess(List.of(this));
    }

    /** The limit that one run passes if it takes all these schedules in turn. */
    public static Optional<String> excess(List<Estimate> estimates) {
        if (estimates.stream().mapToDouble(Estimate::busiestSeconds).sum() > 60 * MAX_MINUTES_FOR_A_PARTY) {
            return Optional.of(
                    "one party would compute for more than the limit of " + MAX_MINUTES_FOR_A_PARTY + " minutes");
        }
        if (estimates.stream().mapToDouble(Estimate::bytes).sum() > (long) MAX_MEBIBYTES << 20) {
            return Optional.of("it would post more than the limit of " + MAX_MEBIBYTES + " MiB");
        }
        return estimates.stream()
                .map(Estimate::excessAtOnce)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
    }

    private Optional<String> excessAtOnce() {
        if (Math.max(longestMessage, publishing == null ? 0 : publishing.longestMessage)
                > MAX_MEBIBYTES_IN_A_MESSAGE << 20) {
            return Optional.of("one message would be longer than the limit of " + MAX_MEBIBYTES_IN_A_MESSAGE + " MiB");
        }
        if (settings.version() > 1
                && Math.max(held, publishing == null ? 0 : publishing.held) > MAX_MEBIBYTES_HELD << 20) {
            return Optional.of("one party would hold more than the limit of " + MAX_MEBIBYTES_HELD
                    + " MiB of ciphertexts at once");
        }
        return levels > MAX_LEVELS
                ? Optional.of("it would try more than the limit of " + MAX_LEVELS + " scores")
                : Optional.empty();
    }

    public long rounds() {
        return rounds + (publishing == null ? 0 : publishing.rounds);
    }

    public double bytes() {
        return bytes + (publishing == null ? 0 : publishing.bytes);
    }

    /** Every level's work, with the publishing of each. */
    public List<Charge> charges() {
        return Collections.unmodifiableList(charges);
    }

    /** The most work that falls to a party. */
    public double workOf(int party) {
        return work[party] + (publishing == null ? 0 : publishing.workOf(party));
    }

    double totalSeconds() {
        return seconds(totalWork) + (publishing == null ? 0 : publishing.totalSeconds());
    }

    double busiestSeconds() {
        return seconds(
                IntStream.range(1, work.length).mapToDouble(this::workOf).max().orElse(0));
    }

    private double seconds(double units) {
        return units * settings.costs().multiplyMicros() / 1e6;
    }

    void charge(int score, WorkKind kind, List<Integer> parties, double each) {
        charge(score, kind, parties, each, each);
    }

    /** For a step taken in turn, where a party's work depends on its place: {@code most} if that is the worst. */
    void charge(int score, WorkKind kind, List<Integer> parties, double inOrder, double most) {
        double each = settings.version() > 1 ? most : inOrder;
        parties.forEach(party -> work[party] += each);
        totalWork += inOrder * parties.size();
        charges.add(new Charge(score, kind, parties, each));
    }

    void post(double allBytes, double inOneMessage) {
        bytes += allBytes;
        longestMessage = Math.max(longestMessage, inOneMessage);
    }

    void hold(double bytesAtOnce) {
        held = Math.max(held, bytesAtOnce);
    }

    void addRounds(long count) {
        rounds += count;
    }

    void addLevel() {
        levels++;
    }

    void addPublishing(Estimate once) {
        charges.addAll(once.charges);
        if (publishing == null || once.bytes > publishing.bytes) {
            publishing = once;
        }
    }
}
