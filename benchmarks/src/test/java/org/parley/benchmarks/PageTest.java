package org.parley.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    @Test
    void onlyTheTextBetweenASectionsMarkersIsRewritten(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("performance.md"), "No tables.");
        Path tables = Files.writeString(
                folder.resolve("performance-tables.md"), "a\n<!-- begin x -->\nold\n<!-- end x -->\nb\n");
        PerformancePage page = new PerformancePage(folder);
        Table table = new Table("count", "time");
        table.row(12_345, 0.012345);

        page.write("x", table.toString());

        assertThat(tables)
                .hasContent(
                        "a\n<!-- begin x -->\n\n| count | time |\n|---|---|\n| 12,345 | 0.0123 |\n\n<!-- end x -->\nb\n");
        assertThatThrownBy(() -> page.write("y", "")).hasMessageContaining("markers of the section y");
    }
}
