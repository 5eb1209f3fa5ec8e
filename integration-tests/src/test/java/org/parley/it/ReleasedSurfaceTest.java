package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every flag and JSON field of every release is still there. */
class ReleasedSurfaceTest extends InWorld {
    @Test
    void flagsAreOnlyEverAdded() throws IOException {
        assertKept(Surface.flags(), "flags.txt");
    }

    @Test
    void jsonFieldsAreOnlyEverAdded() throws IOException {
        assertKept(Surface.json(world), "json.txt");
    }

    private static void assertKept(Set<String> now, String file) throws IOException {
        assertThat(Release.all()).isNotEmpty();
        for (Release release : Release.all()) {
            assertThat(release.lines(file).stream().filter(fact -> !now.contains(fact)))
                    .as("lost since %s", release)
                    .isEmpty();
        }
    }
}
