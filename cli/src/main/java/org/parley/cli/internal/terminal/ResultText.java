package org.parley.cli.internal.terminal;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.parley.api.Result;
import org.parley.api.Simulation;

/** Any protocol's result, and what it cost, as lines for a person to read. */
public final class ResultText {
    private ResultText() {}

    public static List<String> of(Result result) {
        List<String> lines = new ArrayList<>();
        result.fields().forEach((name, value) -> {
            if (value instanceof Map<?, ?> map && !map.isEmpty()) {
                lines.add(name + ":");
                map.forEach((key, inner) -> lines.add("  " + key + ": " + inline(inner)));
            } else {
                lines.add(name + ": " + inline(value));
            }
        });
        return lines;
    }

    public static String cost(Simulation<?> run, double seconds) {
        String rounds = run.rounds() == 1 ? "1 round" : run.rounds() + " rounds";
        return String.format(Locale.ROOT, "%s, %,d bytes, %.2f s", rounds, run.bytes(), seconds);
    }

    private static String inline(@Nullable Object value) {
        if (value instanceof Collection<?> list) {
            return list.isEmpty()
                    ? "none"
                    : list.stream().map(ResultText::inline).collect(joining(", "));
        }
        if (value instanceof Map<?, ?> map) {
            return inline(map.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + inline(entry.getValue()))
                    .toList());
        }
        return value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(value, "none");
    }
}
