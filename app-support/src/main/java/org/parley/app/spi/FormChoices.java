package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.parley.client.meeting.Method;

/** What the forms for a new meeting offer. */
public final class FormChoices {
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
        return Stream.concat(
                        ZoneId.getAvailableZoneIds().stream()
                                .filter(id -> id.matches(
                                        "UTC|(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.*")),
                        Stream.of(current.getId()))
                .distinct()
                .map(ZoneId::of)
                .sorted(Comparator.comparing(Dates::zone))
                .collect(toList());
    }
}
