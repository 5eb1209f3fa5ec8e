package org.parley.it;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The public Java API, one fact a line, and the part of it that the docs show. */
final class DocumentedApi {
    private static final Pattern CODE = Pattern.compile("(?s)```java.*?```|`[^`\n]+`");

    /** Those that users implement or extend, so that a new abstract method breaks their programs. */
    private static final Set<String> IMPLEMENTED = Set.of("Protocol", "MultisetProtocol", "Cryptosystem", "Library");

    private DocumentedApi() {}

    static SortedSet<String> all() {
        return facts(member -> true);
    }

    /** The members whose names the docs' code spells out, and all of the client, to which they point as a whole. */
    static SortedSet<String> shown() throws IOException {
        Set<String> words = new HashSet<>();
        try (Stream<Path> pages = Files.walk(Cli.ROOT.resolve("docs"))) {
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                CODE.matcher(Files.readString(page))
                        .results()
                        .map(MatchResult::group)
                        .forEach(code -> words.addAll(List.of(code.split("\\W+", -1))));
            }
        }
        return facts(member -> member.getDeclaringClass().getName().matches("org\\.parley\\.(client|wire)\\..*")
                || words.contains(
                        member instanceof Constructor<?>
                                ? member.getDeclaringClass().getSimpleName()
                                : member.getName()));
    }

    private static SortedSet<String> facts(Predicate<Member> wanted) {
        SortedSet<String> facts = new TreeSet<>();
        ArchitectureTest.PRODUCT.stream()
                .filter(ArchitectureTest::isApi)
                .map(JavaClass::reflect)
                .forEach(type -> {
                    Stream.<Member[]>of(
                                    type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                            .flatMap(Stream::of)
                            .filter(member -> isVisible(member) && wanted.test(member))
                            .forEach(member -> facts.add(describe(member)));
                    if (IMPLEMENTED.contains(type.getSimpleName())) {
                        facts.add(type.getName() + " requires " + abstractMethods(type));
                    }
                });
        return facts;
    }

    private static boolean isVisible(Member member) {
        return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && !member.isSynthetic()
                && !Set.of("equals", "hashCode", "toString").contains(member.getName());
    }

    private static String describe(Member member) {
        String name =
                member.getDeclaringClass().getName() + (member instanceof Constructor<?> ? "" : "." + member.getName());
        if (!(member instanceof Executable call)) {
            return name;
        }
        return name
                + Stream.of(call.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", ", "(", ")"))
                + (call instanceof Method method
                        ? " gives " + method.getReturnType().getSimpleName()
                        : "");
    }

    private static List<String> abstractMethods(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName)
                .sorted()
                .toList();
    }
}
