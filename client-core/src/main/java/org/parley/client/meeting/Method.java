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
 * @param levels how many ranks there are; for MPROS, always the number of slots, and under {@link Rule#AVAILABILITY} 2
 * @param quorum how many members must come back to finish, with a key that the server deals; if empty, the keyholders do
 * @param parameters for MPROS: {@code cryptosystem} and {@code key-bits}
 * @param keyholders how many people, the first to answer, must hold a key and come back to finish; later ones may be guests
 * @param fallbacks how often the organiser may ask for the next best slot
 */
public record Method(
        String protocol,
        Rule rule,
        int levels,
        OptionalInt quorum,
        Map<String, String> parameters,
        int keyholders,
        int fallbacks) {
    public static final String TALLY = "tally";
    public static final int DEFAULT_LEVELS = 5;
    public static final int DEFAULT_KEYHOLDERS = 3;
    public static final int DEFAULT_FALLBACKS = 1;
    public static final int MOST_FALLBACKS = 3;

    /** As the number of keyholders: nobody can be a guest. */
    public static final int EVERYONE = Integer.MAX_VALUE;

    /** The MPROS protocols. Each needs everyone back several times, and allows no ties or optional people. */
    public static final List<String> MPROS = List.of("mr-sb", "sr-sb", "mr-rb", "sr-rb");

    public Method {
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
        levels = rule == Rule.AVAILABILITY ? 2 : levels;
    }

    /** With the protocol's default keyholders and fallbacks. */
    public Method(String protocol, Rule rule, int levels, OptionalInt quorum, Map<String, String> parameters) {
        this(
                protocol,
                rule,
                levels,
                quorum,
                parameters,
                protocol.equals(TALLY) ? DEFAULT_KEYHOLDERS : EVERYONE,
                protocol.equals(TALLY) ? DEFAULT_FALLBACKS : 0);
    }

    /** The tally for yes, if need be, or no. */
    public static Method availability() {
        return tally(Rule.AVAILABILITY, 2);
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
        return new Method(protocol, rule, levels, OptionalInt.of(members), parameters, keyholders, fallbacks);
    }

    /** From 2 to {@link #EVERYONE}. */
    public Method withKeyholders(int people) {
        return new Method(protocol, rule, levels, quorum, parameters, people, fallbacks);
    }

    /** From 0 to {@value #MOST_FALLBACKS}. */
    public Method withFallbacks(int count) {
        return new Method(protocol, rule, levels, quorum, parameters, keyholders, count);
    }

    public boolean isTally() {
        return protocol.equals(TALLY);
    }

    /** This method as it applies to a meeting with that many slots. */
    public Method forSlots(int slots) {
        return isTally() ? this : new Method(protocol, rule, slots, quorum, parameters, keyholders, fallbacks);
    }
}
