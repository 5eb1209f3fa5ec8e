package org.parley.cli.internal.l1;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import picocli.CommandLine.Option;

/** The network that local players pretend to have between them. */
final class NetworkOptions {
    private static final Pattern QUANTITY = Pattern.compile("([0-9]{1,10}(?:\\.[0-9]{1,9})?) ?([a-z/]*)");
    private static final Map<String, Double> NANOS = Map.of("", 1e6, "ms", 1e6, "s", 1e9);
    private static final Map<String, Double> BITS = Map.of("", 1e6, "bit", 1.0, "kbit", 1e3, "mbit", 1e6, "gbit", 1e9);

    @Option(names = "--latency", paramLabel = "TIME", description = "One way, such as 50ms. Default: none.")
    String latency = "0";

    @Option(names = "--bandwidth", paramLabel = "RATE", description = "Of each link, such as 5Mbit. Default: no limit.")
    @Nullable
    String bandwidth;

    Duration latency() {
        double nanos = read(latency, NANOS);
        if (nanos < 0 || nanos > 60e9) {
            throw new BadInputException("--latency takes up to a minute, such as 50ms or 1.5s.");
        }
        return Duration.ofNanos((long) nanos);
    }

    double bitsPerSecond() {
        double rate = bandwidth == null
                ? Double.POSITIVE_INFINITY
                : read(bandwidth.replaceFirst("(?i)bit/s$", "bit").replaceFirst("bps$", "bit"), BITS);
        if (rate < 1e3) {
            throw new BadInputException(
                    "--bandwidth takes at least 1kbit each second, such as 500kbit, 5Mbit or 1Gbit.");
        }
        return rate;
    }

    /** Negative if the text is no quantity in one of these units. */
    private static double read(String text, Map<String, Double> units) {
        Matcher parts = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
        Double unit = parts.matches() ? units.get(parts.group(2)) : null;
        return unit == null ? -1 : Double.parseDouble(parts.group(1)) * unit;
    }
}
