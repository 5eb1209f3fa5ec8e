package org.parley.cli.internal.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.parley.cli.internal.terminal.Terminal;

class HomeTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aStartAtLogInFindsTheDefaultFolderWithoutNamingIt() {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Terminal terminal = new Terminal(nowhere, nowhere, Map.of("XDG_DATA_HOME", "/data"));

        assertThat(Home.of(Optional.empty(), terminal).startCommand(List.of("parley"), "--hidden"))
                .containsExactly("env", "XDG_DATA_HOME=/data", "parley", "--hidden");
        assertThat(Home.of(Optional.of(Path.of("/stick")), terminal).startCommand(List.of("parley"), "--hidden"))
                .containsExactly("parley", "--home", "/stick", "--hidden");
    }
}
