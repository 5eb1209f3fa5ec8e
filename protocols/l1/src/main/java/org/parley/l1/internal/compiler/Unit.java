package org.parley.l1.internal.compiler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.parley.l1.internal.library.Basics;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.internal.syntax.Type;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.Source;

/** What is known of one player's program while it is translated. */
public final class Unit {
    public final int player;
    final Builtins builtins;
    final Scope globals;
    public final Map<String, Routine> functions = new LinkedHashMap<>();
    public final List<Routine.Line> fields = new ArrayList<>();
    public final Routine main = new Routine("run", Type.VOID, List.of());

    /** The local variables that are assigned after their declaration, and those that a parallel block uses. */
    final Set<Position> assigned = new HashSet<>();

    final Set<Position> captured = new HashSet<>();

    /** The copies of loop indexes that their parallel blocks use. */
    final Set<Scope.Variable> usedCopies = new HashSet<>();

    private final Set<Position> boxed;

    private Unit(Source source, int player, Builtins builtins, Set<Position> boxed) {
        this.player = player;
        this.builtins = builtins;
        this.boxed = boxed;
        Set<String> classNames = new HashSet<>();
        builtins.libraries()
                .forEach(library -> classNames.add(reference(library.getClass()).replaceFirst("\\..*", "")));
        this.globals = new Scope(classNames::contains);
        new Statements(this, main).program(source.statements());
    }

    /**
     * A Java lambda cannot share a variable that changes, so such a variable lives in an array of one. Which ones do is
     * known only after a first pass.
     */
    public static Unit translate(Source source, int player, Builtins builtins) {
        Unit first = new Unit(source, player, builtins, Set.of());
        first.captured.retainAll(first.assigned);
        return first.captured.isEmpty() ? first : new Unit(source, player, builtins, first.captured);
    }

    /** The standard libraries are imported. Others go by their full names, which cannot clash. */
    public static boolean isImported(Class<?> library) {
        return library.getPackageName().equals(Basics.class.getPackageName());
    }

    static String reference(Class<?> library) {
        return isImported(library) ? library.getSimpleName() : library.getCanonicalName();
    }

    boolean isBoxed(Scope.Variable variable) {
        return !variable.copy() && boxed.contains(variable.declared());
    }
}
