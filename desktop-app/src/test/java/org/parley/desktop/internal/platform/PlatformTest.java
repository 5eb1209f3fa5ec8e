package org.parley.desktop.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.desktop.internal.kit.Theme;

class PlatformTest {
    private static final List<String> COMMAND = List.of("/opt/R&D $5/parley", "100%");

    @TempDir
    Path folder;

    @Test
    void anAutostartEntryQuotesItsCommandAndCanBeRemoved() throws IOException {
        Autostart linux = Autostart.linux(folder, COMMAND);
        assertThat(linux.turn(true)).isTrue();
        assertThat(folder.resolve("autostart/parley.desktop"))
                .content()
                .contains("Exec=\"/opt/R&D \\\\$5/parley\" \"100%%\"\n");
        assertThat(linux.turn(false)).isFalse();
        assertThat(Autostart.mac(folder, COMMAND).content()).contains("<string>/opt/R&amp;D $5/parley</string>");
        assertThat(Autostart.windows(folder, COMMAND).content()).contains("\"/opt/R&D $5/parley\" \"100%%\"");
        assertThat(Autostart.forThisSystem(List.of())).isEmpty();
    }

    @Test
    void aSecondStartHandsOverItsLinkUntilTheFirstHasQuit() throws IOException {
        List<Optional<String>> handed = new CopyOnWriteArrayList<>();
        try (SingleInstance first =
                SingleInstance.claim(folder, Optional.empty()).orElseThrow()) {
            first.listen(handed::add);
            assertThat(SingleInstance.claim(folder, Optional.of("parley://join/x")))
                    .isEmpty();
            await().atMost(Duration.ofMinutes(1)).until(() -> handed.equals(List.of(Optional.of("parley://join/x"))));
        }
        SingleInstance.claim(folder, Optional.empty()).orElseThrow().close();
    }

    @Test
    void preferencesOfAnotherVersionGiveWayToTheDefaults() throws IOException {
        Path file = new Preferences(Theme.DARK).save(folder);
        assertThat(Preferences.load(folder).theme()).isEqualTo(Theme.DARK);
        Files.writeString(file, "version=2\ntheme=dark\n");
        assertThat(Preferences.load(folder).theme()).isEqualTo(Theme.LIGHT);
    }
}
