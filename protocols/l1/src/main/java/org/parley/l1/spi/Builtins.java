package org.parley.l1.spi;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.l1.Library;
import org.parley.l1.Player;
import org.parley.l1.internal.compiler.Code;
import org.parley.l1.internal.library.Basics;
import org.parley.l1.internal.library.BenchmarkSections;
import org.parley.l1.internal.library.Circuits;
import org.parley.l1.internal.library.Encryption;
import org.parley.l1.internal.library.Inputs;
import org.parley.l1.internal.library.Messages;
import org.parley.l1.internal.library.Numbers;
import org.parley.l1.internal.library.Sharing;
import org.parley.l1.internal.runtime.Context;
import org.parley.l1.internal.runtime.Program;
import org.parley.l1.internal.syntax.Type;

/** The functions that libraries offer, found by reflection. */
public final class Builtins {
    /**
     * One overload.
     *
     * @param leading the Java arguments that come before those of the L1 call
     * @param parameters {@code Object.class} stands for any type
     * @param boxes whether the Java method returns a wrapper in place of a primitive
     */
    public record Builtin(
            Class<?> owner,
            String method,
            List<String> leading,
            List<Class<?>> parameters,
            Type result,
            boolean boxes) {
        /** How far the arguments must be converted, if they fit at all. The nearest overload is called. */
        public OptionalInt distance(List<Code> arguments) {
            if (arguments.size() != parameters.size()) {
                return OptionalInt.empty();
            }
            int distance = 0;
            for (int i = 0; i < arguments.size(); i++) {
                Optional<Type> wanted = Type.of(parameters.get(i));
                if (wanted.isEmpty()) {
                    distance += 10;
                } else if (arguments.get(i).as(wanted.get()).isEmpty()) {
                    return OptionalInt.empty();
                } else if (!wanted.get().equals(arguments.get(i).type())) {
                    distance += wanted.get().equals(Type.STRING) ? 100 : 1;
                }
            }
            return OptionalInt.of(distance);
        }

        public String signature() {
            return parameters.stream()
                    .map(java -> Type.of(java).map(Type::toString).orElse("any"))
                    .collect(joining(", ", "(", ")"));
        }
    }

    private static final List<Library> STANDARD = List.of(
            new Basics(),
            new Numbers(),
            new Messages(),
            new BenchmarkSections(),
            new Encryption(),
            new Sharing(),
            new Circuits(),
            new Inputs());

    private final List<Library> libraries = new ArrayList<>(STANDARD);
    private final Map<String, List<Builtin>> byName = new TreeMap<>();

    /** The standard functions, and those of further libraries. */
    public Builtins(Iterable<? extends Library> added) {
        added.forEach(libraries::add);
        for (Type type : Type.all()) {
            addReads(type);
        }
        for (Library library : libraries) {
            Stream.of(library.getClass().getDeclaredMethods())
                    .filter(method ->
                            Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers()))
                    .sorted(Comparator.comparing(Method::toString))
                    .forEach(this::add);
        }
    }

    /** With the libraries that {@link ServiceLoader} finds. */
    public static Builtins installed(ClassLoader loader) {
        try {
            return new Builtins(ServiceLoader.load(Library.class, loader));
        } catch (java.util.ServiceConfigurationError | LinkageError e) {
            throw new BadInputException("Cannot load a library for L1: " + e.getMessage(), e);
        }
    }

    public List<Library> libraries() {
        return libraries;
    }

    public Set<String> names() {
        return byName.keySet();
    }

    public List<Builtin> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** {@code readInt}, {@code readIntArray}, {@code readIntMatrix} and so on, each with and without a time-out. */
    private void addReads(Type type) {
        String keyword = type.base().keyword();
        String name = "read" + Character.toUpperCase(keyword.charAt(0)) + keyword.substring(1)
                + List.of("", "Array", "Matrix").get(type.dimensions());
        List<String> leading = List.of(Code.spelling(type) + ".class");
        for (List<Class<?>> parameters :
                List.<List<Class<?>>>of(List.of(String.class), List.of(String.class, int.class))) {
            add(
                    name,
                    new Builtin(
                            Program.class,
                            "read",
                            leading,
                            parameters,
                            type,
                            type.java().isPrimitive()));
        }
    }

    private void add(Method method) {
        List<Class<?>> all = List.of(method.getParameterTypes());
        boolean takesPlayer = !all.isEmpty() && (all.get(0) == Player.class || all.get(0) == Context.class);
        List<Class<?>> parameters = all.subList(takesPlayer ? 1 : 0, all.size());
        Optional<Type> result = Type.of(method.getReturnType());
        if (result.isEmpty()
                || method.getExceptionTypes().length > 0
                || parameters.stream()
                        .anyMatch(java -> java != Object.class && Type.of(java).isEmpty())) {
            throw new BadInputException(
                    "L1 cannot call " + method + ": it has a type that L1 lacks, or declares an exception.");
        }
        add(
                method.getName(),
                new Builtin(
                        method.getDeclaringClass(),
                        method.getName(),
                        takesPlayer ? List.of("me") : List.of(),
                        parameters,
                        result.get(),
                        false));
    }

    private void add(String name, Builtin builtin) {
        if (named(name).stream().anyMatch(other -> other.parameters().equals(builtin.parameters()))) {
            throw new BadInputException(
                    builtin.owner().getName() + " defines " + name + builtin.signature() + ", which L1 has already.");
        }
        byName.computeIfAbsent(name, absent -> new ArrayList<>()).add(builtin);
    }
}
