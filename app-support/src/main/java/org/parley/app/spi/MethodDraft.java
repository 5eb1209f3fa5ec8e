package org.parley.app.spi;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;

/** The last step of a meeting that has not been made yet, as it is kept across a restart. */
public record MethodDraft(Method method, Optional<Instant> deadline, OptionalInt minAnswers) {
    public static final String NAME = "proposal-method/1";

    private static final String PARAMETER = "parameter.";

    public static MethodDraft from(Proposal proposal) {
        return new MethodDraft(proposal.method(), proposal.deadline(), proposal.minAnswers());
    }

    /** Each line is a name and a value, so that a draft outlasts a form that gains a field. */
    public List<String> lines() {
        Map<String, Object> values = new TreeMap<>();
        values.put("protocol", method.protocol());
        values.put("rule", method.rule());
        values.put("levels", method.levels());
        method.quorum().ifPresent(quorum -> values.put("quorum", quorum));
        method.parameters().forEach((name, value) -> values.put(PARAMETER + name, value));
        deadline.ifPresent(time -> values.put("deadline", time));
        minAnswers.ifPresent(count -> values.put("least", count));
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.toList());
    }

    public static Optional<MethodDraft> of(List<String> lines) {
        Map<String, String> values = new HashMap<>();
        Map<String, String> parameters = new HashMap<>();
        for (String line : lines) {
            String[] parts = line.split("=", 2);
            if (parts[0].startsWith(PARAMETER)) {
                parameters.put(parts[0].substring(PARAMETER.length()), parts[1]);
            } else {
                values.put(parts[0], parts[1]);
            }
        }
        return Optional.ofNullable(values.get("protocol"))
                .map(protocol -> new MethodDraft(
                        new Method(
                                protocol,
                                Rule.valueOf(values.getOrDefault("rule", Rule.SUM.name())),
                                number(values, "levels").orElse(Method.DEFAULT_LEVELS),
                                number(values, "quorum"),
                                parameters),
                        Optional.ofNullable(values.get("deadline")).map(Instant::parse),
                        number(values, "least")));
    }

    /** The keys that the method names, or the default ones. */
    public FormChoices.Keys keys() {
        return FormChoices.KEYS.stream()
                .filter(keys -> keys.parameters().equals(method.parameters()))
                .findFirst()
                .orElse(FormChoices.KEYS.get(0));
    }

    /** Whether something under "Advanced" differs from its default, so that the form should show it. */
    public boolean isAdvanced() {
        return !method.isTally() || method.levels() != Method.DEFAULT_LEVELS || minAnswers.isPresent();
    }

    private static OptionalInt number(Map<String, String> values, String name) {
        String value = values.get(name);
        return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
    }
}
