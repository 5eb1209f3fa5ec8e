package org.parley.multiset;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.parley.api.Result;
import org.parley.multiset.internal.run.Runner;

/** What a {@link Query} revealed. */
public final class Answer implements Result {
    private final boolean scored;
    private final OptionalInt score;
    private final List<Multiset> parts;

    private Answer(boolean scored, OptionalInt score, List<Multiset> parts) {
        this.scored = scored;
        this.score = score;
        this.parts = List.copyOf(parts);
    }

    static Answer of(boolean scored, Optional<Runner.Hit> hit) {
        return new Answer(
                scored,
                scored && hit.isPresent() ? OptionalInt.of(hit.get().score()) : OptionalInt.empty(),
                hit.map(Runner.Hit::values).orElse(List.of()));
    }

    /** The best score. Empty if no score had an element, and for {@link Query#of}. */
    public OptionalInt score() {
        return score;
    }

    /** The expression's value, or the union of the {@link #parts} at the best score. */
    public Multiset elements() {
        return parts.stream().filter(part -> !part.isEmpty()).reduce(Multiset.EMPTY, Multiset::union);
    }

    /** For {@link Query#bestOfMany}: the elements of each expression of the best score, in order. */
    public List<Multiset> parts() {
        return parts;
    }

    /** {@code elements} with their multiplicities for {@link Query#of}; else {@code score} and sorted {@code winners}. */
    @Override
    public Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (scored) {
            fields.put("score", score.isPresent() ? Integer.valueOf(score.getAsInt()) : null);
            fields.put("winners", elements().distinct());
        } else {
            fields.put("elements", elements().counts());
        }
        return fields;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Answer that
                && scored == that.scored
                && score.equals(that.score)
                && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(score, parts);
    }

    @Override
    public String toString() {
        return "Answer[redacted]";
    }
}
