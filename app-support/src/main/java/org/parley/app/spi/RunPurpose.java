package org.parley.app.spi;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Setup;

/** What people do with a run, in their words. Each has a screen of its own; any other protocol gets a general form. */
public enum RunPurpose {
    COMMON("common"),
    AT_LEAST("at-least"),
    VOTE("borda"),
    AUCTION("auction"),
    SALARIES("stats"),
    OTHER("");

    /** These run code that the starter chose, which only the command line lets a party check. */
    private static final Set<String> PROGRAMMED = Set.of("l1", "yao");

    private final String protocol;

    RunPurpose(String protocol) {
        this.protocol = protocol;
    }

    public String protocol() {
        return protocol;
    }

    public static RunPurpose of(String protocol, Setup setup) {
        RunPurpose named = Stream.of(values())
                .filter(each -> each.protocol.equals(protocol))
                .findFirst()
                .orElse(OTHER);
        return (named == VOTE && candidates(setup.parameters()).isEmpty()) || (named == SALARIES && setup.size() > 1)
                ? OTHER
                : named;
    }

    /** A vote's, in the starter's order. */
    public static List<String> candidates(Map<String, String> parameters) {
        return Input.parse("candidates", parameters.getOrDefault("candidates", "")).lines().stream()
                .map(String::trim)
                .filter(name -> !name.isEmpty())
                .collect(toList());
    }

    public static boolean needsCommandLine(String protocol) {
        return PROGRAMMED.contains(protocol);
    }

    /** The protocols that the general form offers. */
    public static List<Protocol<?>> others(Protocols installed) {
        return installed.all().stream()
                .filter(each -> !needsCommandLine(each.name()))
                .collect(toList());
    }
}
