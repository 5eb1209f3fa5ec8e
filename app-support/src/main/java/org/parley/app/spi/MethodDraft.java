package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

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

/** How a meeting that has not been made yet is to be decided, as it is kept across a restart. */
public record MethodDraft(Method method, Optional<Instant> deadline, OptionalInt minAnswers) {
    public static final String NAME = "proposal-method/1";

    /** What a new meeting starts with in the apps. */
    public static final MethodDraft USUAL =
            new MethodDraft(Method.availability(), Optional.empty(), OptionalInt.empty());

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
        values.put("keyholders", method.keyholders());
        values.put("fallbacks", method.fallbacks());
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
        String protocol = values.get("protocol");
        if (protocol == null) {
            return Optional.empty();
        }
        Method usual = new Method(
                protocol,
                Rule.valueOf(values.getOrDefault("rule", Rule.SUM.name())),
                number(values, "levels").orElse(Method.DEFAULT_LEVELS),
                number(values, "quorum"),
                parameters);
        return Optional.of(new MethodDraft(
                usual.withKeyholders(number(values, "keyholders").orElse(usual.keyholders()))
                        .withFallbacks(number(values, "fallbacks").orElse(usual.fallbacks())),
                Optional.ofNullable(values.get("deadline")).map(Instant::parse),
                number(values, "least")));
    }

    /** The number of ranks that a form starts with, should the user choose a rule that has ranks. */
    public int levels() {
        return method.isTally() && FormChoices.hasRanks(method.rule()) ? method.levels() : Method.DEFAULT_LEVELS;
    }

    /** Which time wins and who must come back, for those who skip the form. */
    public String summary() {
        if (!method.isTally()) {
            return tr("protocol." + method.protocol()) + ". " + tr("method.protocol.hint");
        }
        String back = method.keyholders() == Method.EVERYONE
                ? tr("summary.everyone")
                : tr("summary.keyholders", method.keyholders());
        return tr(FormChoices.keyOf(method.rule()) + ".hint") + " "
                + (method.quorum().isPresent()
                        ? tr("summary.quorum", method.quorum().getAsInt())
                        : back);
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
        return !method.isTally()
                || levels() != Method.DEFAULT_LEVELS
                || method.quorum().isPresent()
                || minAnswers.isPresent();
    }

    private static OptionalInt number(Map<String, String> values, String name) {
        String value = values.get(name);
        return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
    }
}
