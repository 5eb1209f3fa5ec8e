package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;

/** What the forms for a new meeting offer. */
public final class FormChoices {
    /** The default first. */
    public static final List<Rule> RULES = List.of(Rule.AVAILABILITY, Rule.SUM, Rule.MIN, Rule.ATTENDANCE);

    /** The default first. */
    public static final List<String> PROTOCOLS = List.copyOf(
            Stream.concat(Stream.of(Method.TALLY), Method.MPROS.stream()).collect(toList()));

    /** The keys for an MPROS meeting, the default first. */
    public static final List<Keys> KEYS = List.of(
            new Keys("elgamal", 256), new Keys("elgamal", 384), new Keys("paillier", 2048), new Keys("paillier", 3072));

    /** A cryptosystem at one security level. */
    public record Keys(String cryptosystem, int bits) {
        public String label() {
            return tr("keys." + cryptosystem, bits);
        }

        /** As {@link Method#mpros} takes them. */
        public Map<String, String> parameters() {
            return Map.of("cryptosystem", cryptosystem, "key-bits", String.valueOf(bits));
        }
    }

    private FormChoices() {}

    /** The rule's name among the {@link Words}. */
    public static String keyOf(Rule rule) {
        return "rule." + rule.name().toLowerCase(Locale.ROOT);
    }

    public static boolean hasRanks(Rule rule) {
        return rule == Rule.SUM || rule == Rule.MIN;
    }

    /** The tally as a form describes it. A {@code quorum} of 0 is none; with one, the number of keyholders does not count. */
    public static Method tally(Rule rule, int levels, int keyholders, int fallbacks, int quorum) {
        Method method = Method.tally(rule, levels).withFallbacks(fallbacks);
        return quorum == 0 ? method.withKeyholders(keyholders) : method.withQuorum(quorum);
    }

    /** Whether at least two people could answer. */
    public static boolean hasEnoughPeople(Proposal proposal) {
        return proposal.open() || proposal.invitees().size() + (proposal.attending() ? 1 : 0) >= 2;
    }

    /** The usual numbers of keyholders, and the one that the meeting has. */
    public static List<Integer> keyholders(int current) {
        return IntStream.concat(IntStream.rangeClosed(2, 10), IntStream.of(current, Method.EVERYONE))
                .distinct()
                .sorted()
                .boxed()
                .collect(toList());
    }

    public static String keyholdersLabel(int count) {
        return count == Method.EVERYONE ? tr("keyholders.everyone") : tr("keyholders.first", count);
    }

    public static List<Integer> fallbacks() {
        return IntStream.rangeClosed(0, Method.MOST_FALLBACKS).boxed().collect(toList());
    }

    public static String fallbacksLabel(int count) {
        return tr(count == 0 ? "fallbacks.never" : count == 1 ? "fallbacks.once" : "fallbacks.times", count);
    }

    /** The usual numbers of ranks, and the one that the meeting has. */
    public static List<Integer> levels(int current) {
        return IntStream.concat(IntStream.rangeClosed(1, 20), IntStream.of(current))
                .distinct()
                .boxed()
                .collect(toList());
    }

    /** Numbers of people for a quorum or the least number of answers, after 0 for the default. */
    public static List<Integer> headCounts() {
        return IntStream.rangeClosed(0, 200).filter(count -> count != 1).boxed().collect(toList());
    }

    public static String quorumLabel(int count) {
        return count == 0 ? tr("method.quorum.none") : tr("method.quorum.any", count);
    }

    public static String leastLabel(int count) {
        return count == 0 ? tr("method.least.default") : String.valueOf(count);
    }

    /** The usual lengths of a meeting, and the one that it has. */
    public static List<Duration> lengths(Duration current) {
        return Stream.concat(
                        Stream.of(15, 20, 30, 45, 60, 90, 120, 150, 180, 240, 300, 360, 480)
                                .map(Duration::ofMinutes),
                        Stream.of(current))
                .distinct()
                .sorted()
                .collect(toList());
    }

    /** The zones that are named after a city, by that city, and the one that the meeting has. */
    public static List<ZoneId> zones(ZoneId current) {
        return zoneIds(current).stream().map(ZoneId::of).collect(toList());
    }

    /** The ids of {@link #zones}, for a platform on which loading a zone is slow. Two that some clients do not know are left out. */
    public static List<String> zoneIds(ZoneId current) {
        return Stream.concat(
                        ZoneId.getAvailableZoneIds().stream()
                                .filter(id -> id.matches(
                                                "UTC|(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.*")
                                        && !id.matches("Asia/Hanoi|America/Coyhaique")),
                        Stream.of(current.getId()))
                .distinct()
                .sorted(Comparator.comparing(Dates::city))
                .collect(toList());
    }
}
