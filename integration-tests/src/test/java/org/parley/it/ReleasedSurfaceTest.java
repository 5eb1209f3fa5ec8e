package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Every flag, JSON field and Java name that a release's docs show is still there, or has its upgrade step in the changelog. */
class ReleasedSurfaceTest extends InWorld {
    private static final Pattern BREAK = Pattern.compile("(?m)^- .+\n(?:  .+\n)*");
    private static final Pattern ENDS = Pattern.compile("<!-- ends: (.+?) -->");

    @Test
    void flagsStay() throws IOException {
        assertKept(Surface.flags(), "flags.txt");
    }

    @Test
    void jsonFieldsStay() throws IOException {
        assertKept(Surface.json(world), "json.txt");
    }

    @Test
    void javaNamesStay() throws IOException {
        assertKept(DocumentedApi.all(), "api.txt");
    }

    @Test
    void onlyAnUpgradeStepExcusesALoss() {
        String changelog = """
                ### Gains
                - A gain. <!-- ends: a -->
                ### Upgrade steps
                - Write `--new`
                  for `--old`. <!-- ends: b -->

                <!-- ends: c -->
                """;

        assertThat(lost(List.of("a", "b", "c", "d"), Set.of("d"), changelog)).containsExactly("a", "c");
    }

    private static void assertKept(Set<String> now, String file) throws IOException {
        assertThat(Release.all()).isNotEmpty();
        for (Release release : Release.all()) {
            assertThat(lost(release.lines(file), now, Files.readString(Cli.ROOT.resolve("CHANGELOG.md"))))
                    .as("lost since %s, with no upgrade step", release)
                    .isEmpty();
        }
    }

    private static List<String> lost(List<String> then, Set<String> now, String changelog) {
        List<String> excused = Pattern.compile("(?m)^(?=#)")
                .splitAsStream(changelog)
                .filter(section -> section.startsWith("### Upgrade steps"))
                .flatMap(section -> BREAK.matcher(section).results())
                .flatMap(step -> ENDS.matcher(step.group()).results())
                .map(mark -> mark.group(1))
                .toList();
        return then.stream()
                .filter(fact -> !now.contains(fact) && !excused.contains(fact))
                .toList();
    }
}
