package org.parley.it;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the sources, so that it also covers the Android app, which most builds leave out. */
class ModuleBoundariesTest {
    private static final Pattern MENTION = Pattern.compile("(?<!\")org\\.parley(?:\\.[a-z0-9]+)+(?=\\.[A-Z])");

    private record Source(Path module, String packageName, String name, Set<String> uses) {}

    private static List<Source> sources() throws IOException {
        List<Source> sources = new ArrayList<>();
        try (Stream<Path> files = Files.find(
                Cli.ROOT,
                3,
                (path, attributes) ->
                        path.endsWith("pom.xml") && Files.isDirectory(path.resolveSibling("src/main/java")))) {
            for (Path module : files.map(Path::getParent).toList()) {
                Path root = module.resolve("src/main/java");
                try (Stream<Path> classes = Files.find(
                        root,
                        20,
                        (path, attributes) -> path.getFileName().toString().matches("[A-Z].*\\.java"))) {
                    for (Path file : classes.toList()) {
                        sources.add(new Source(
                                module,
                                root.relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."),
                                file.getFileName().toString(),
                                MENTION.matcher(Files.readString(file).replaceAll("import .*\\.R;", ""))
                                        .results()
                                        .map(MatchResult::group)
                                        .collect(toSet())));
                    }
                }
            }
        }
        assertThat(sources).anyMatch(source -> source.module().endsWith("android-app"));
        return sources;
    }

    @Test
    void anInternalPackageIsPrivateToItsModule() throws IOException {
        List<Source> sources = sources();
        Map<String, Path> owners =
                sources.stream().collect(toMap(Source::packageName, Source::module, (one, same) -> one));

        // Benchmarks measure parts, as tests do.
        assertThat(sources.stream()
                        .filter(source -> !source.module().endsWith("benchmarks"))
                        .flatMap(source -> source.uses().stream()
                                .filter(used -> used.contains(".internal")
                                        && !source.module().equals(owners.get(used)))
                                .map(used -> source.name() + " uses " + used)))
                .isEmpty();
    }

    @Test
    void noNameIsGivenToTwoClasses() throws IOException {
        Map<String, List<String>> packages = sources().stream()
                .collect(Collectors.groupingBy(Source::name, Collectors.mapping(Source::packageName, toList())));

        // Programs use both classes of this name, so neither can change.
        assertThat(packages.entrySet())
                .filteredOn(name -> name.getValue().size() > 1)
                .map(Map.Entry::getKey)
                .containsExactly("Answer.java");
    }

    @ParameterizedTest
    @ValueSource(strings = {"android-app", "desktop-app"})
    void anAppsPackagesFormNoCircle(String module) throws IOException {
        Map<String, Set<String>> uses = new HashMap<>();
        sources().stream()
                .filter(source -> source.module().endsWith(module))
                .forEach(source -> uses.computeIfAbsent(source.packageName(), name -> new HashSet<>())
                        .addAll(source.uses()));

        // Whatever cannot be peeled off from the bottom is in a circle, or built on one.
        int before;
        do {
            before = uses.size();
            Set<String> left = Set.copyOf(uses.keySet());
            uses.entrySet()
                    .removeIf(each -> each.getValue().stream()
                            .noneMatch(used -> left.contains(used) && !used.equals(each.getKey())));
        } while (uses.size() < before);

        assertThat(uses.keySet()).isEmpty();
    }
}
