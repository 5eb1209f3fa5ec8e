package org.parley.l1.internal.compiler;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import org.parley.l1.internal.runtime.Program;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.internal.syntax.Stmt;
import org.parley.l1.internal.syntax.Type;

/** The variables of one block, inside those of the blocks around it. */
final class Scope {
    /** Names that the generated class needs for itself. */
    private static final Set<String> RESERVED = Stream.of(
                    Stream.of(
                            "me",
                            "run",
                            "org",
                            "java",
                            "var",
                            "yield",
                            "record",
                            "String",
                            "BigInteger",
                            "PublicKey",
                            "PrivateKey"),
                    Stream.of(Program.class.getDeclaredMethods()).map(Method::getName),
                    Stream.of(Object.class.getDeclaredMethods()).map(Method::getName))
            .flatMap(names -> names)
            .collect(java.util.stream.Collectors.toUnmodifiableSet());

    enum Kind {
        FILE,
        BLOCK,
        PARALLEL
    }

    /** A {@code copy} is a parallel block's copy of a loop index. */
    record Variable(String name, Position declared, Type type, String java, Scope scope, boolean copy) {
        boolean isGlobal() {
            return scope.kind == Kind.FILE;
        }
    }

    private final @Nullable Scope outer;
    private final Kind kind;
    private final Predicate<String> isClassName;
    private final Map<String, Variable> variables = new HashMap<>();
    private final Set<String> javaNames = new HashSet<>();

    /** The scope of the global variables. */
    Scope(Predicate<String> isClassName) {
        this(null, Kind.FILE, isClassName);
    }

    private Scope(@Nullable Scope outer, Kind kind, Predicate<String> isClassName) {
        this.outer = outer;
        this.kind = kind;
        this.isClassName = isClassName;
    }

    Scope inner(Kind innerKind) {
        return new Scope(this, innerKind, isClassName);
    }

    boolean isFile() {
        return kind == Kind.FILE;
    }

    /** Whether a parallel block begins between {@code home} and here. */
    boolean isParallelTo(Scope home) {
        return outwards().takeWhile(scope -> scope != home).anyMatch(scope -> scope.kind == Kind.PARALLEL);
    }

    Optional<Variable> find(String name) {
        return outwards()
                .map(scope -> scope.variables.get(name))
                .filter(Objects::nonNull)
                .findFirst();
    }

    Stream<String> names() {
        return outwards().flatMap(scope -> scope.variables.keySet().stream());
    }

    /** A local variable may hide a global one, but no other. */
    Variable declare(Stmt.Declaration declaration) {
        Optional<Variable> before = find(declaration.name()).filter(other -> isFile() || !other.isGlobal());
        if (before.isPresent()) {
            throw declaration
                    .at()
                    .error("'" + declaration.name() + "' is declared already, at "
                            + before.get().declared());
        }
        return put(new Variable(
                declaration.name(), declaration.at(), declaration.type(), javaName(declaration.name()), this, false));
    }

    Variable declareCopy(Variable original, String java) {
        return put(new Variable(original.name(), original.declared(), original.type(), java, this, true));
    }

    /** A name that is free in Java here. No name in L1 has a dollar sign. */
    String javaName(String name) {
        String java = name;
        for (int i = 1; isTaken(java); i++) {
            java = name + "$" + i;
        }
        javaNames.add(java);
        return java;
    }

    private boolean isTaken(String java) {
        return SourceVersion.isKeyword(java)
                || RESERVED.contains(java)
                || isClassName.test(java)
                || outwards().anyMatch(scope -> scope.javaNames.contains(java));
    }

    private Variable put(Variable variable) {
        variables.put(variable.name(), variable);
        return variable;
    }

    private Stream<Scope> outwards() {
        return Stream.iterate(this, Objects::nonNull, scope -> scope.outer);
    }
}
