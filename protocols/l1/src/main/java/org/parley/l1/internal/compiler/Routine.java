package org.parley.l1.internal.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.internal.syntax.Type;
import org.parley.l1.spi.SourceException;
import org.parley.l1.spi.Translation;

/** A function, or the statements outside all functions, as it is translated for one player. */
public final class Routine {
    public record Line(int depth, String java, Position at) {}

    final String java;
    final Type result;
    final List<Type> parameters;
    public final List<Line> lines = new ArrayList<>();
    final Set<Routine> callees = new LinkedHashSet<>();
    public final Set<Class<?>> libraries = new HashSet<>();
    public final List<Translation.Load> loads = new ArrayList<>();

    /** Why this player cannot have the function. That matters only if this player calls it, or no player can. */
    @Nullable
    public SourceException mistake;

    Routine(String java, Type result, List<Type> parameters) {
        this.java = java;
        this.result = result;
        this.parameters = parameters;
    }

    /** This routine, and all that it can end up calling. */
    public Set<Routine> reach() {
        Set<Routine> reached = new HashSet<>(Set.of(this));
        for (Deque<Routine> next = new ArrayDeque<>(reached); !next.isEmpty(); ) {
            next.pop().callees.stream().filter(reached::add).forEach(next::push);
        }
        return reached;
    }
}
