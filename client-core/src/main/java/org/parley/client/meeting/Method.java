package org.parley.client.meeting;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * How a meeting's time is worked out.
 *
 * @param protocol {@value #TALLY}, or one of the MPROS protocols
 * @param levels how many ranks there are; for MPROS, always the number of slots
 * @param quorum how many members must come back to finish; if empty, all who have answered
 * @param parameters for MPROS: {@code cryptosystem} and {@code key-bits}
 */
public record Method(String protocol, Rule rule, int levels, OptionalInt quorum, Map<String, String> parameters) {
    public static final String TALLY = "tally";
    public static final int DEFAULT_LEVELS = 5;

    /** The MPROS protocols. Each needs everyone back several times, and allows no ties or optional people. */
    public static final List<String> MPROS = List.of("mr-sb", "sr-sb", "mr-rb", "sr-rb");

    public Method {
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
    }

    /** The tally without a dealer. */
    public static Method tally(Rule rule, int levels) {
        return new Method(TALLY, rule, levels, OptionalInt.empty(), Map.of());
    }

    public static Method mpros(String protocol, Map<String, String> parameters) {
        return new Method(
                protocol, protocol.startsWith("mr") ? Rule.MIN : Rule.SUM, 1, OptionalInt.empty(), parameters);
    }

    /** The quorum to offer for that many people: a majority. */
    public static int majorityOf(int people) {
        return Math.max(2, people / 2 + 1);
    }

    public Method withQuorum(int members) {
        return new Method(protocol, rule, levels, OptionalInt.of(members), parameters);
    }

    public boolean isTally() {
        return protocol.equals(TALLY);
    }

    /** This method as it applies to a meeting with that many slots. */
    public Method forSlots(int slots) {
        return isTally() ? this : new Method(protocol, rule, slots, quorum, parameters);
    }
}
