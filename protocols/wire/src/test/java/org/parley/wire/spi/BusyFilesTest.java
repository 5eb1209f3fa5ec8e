package org.parley.wire.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.junit.jupiter.api.Test;

class BusyFilesTest {
    private int tries;

    private String failing(int times, IOException failure) throws IOException {
        tries = 0;
        return BusyFiles.retry(() -> {
            if (++tries <= times) {
                throw failure;
            }
            return "moved";
        });
    }

    @Test
    void aFileThatAnotherProcessHoldsIsTriedAgain() throws IOException {
        assertThat(failing(3, new AccessDeniedException("a"))).isEqualTo("moved");
        assertThat(failing(3, new FileSystemException("a", "b", "It is being used by another process")))
                .isEqualTo("moved");
    }

    @Test
    void aLastingRefusalIsReportedInTheEndAndAnotherFailureAtOnce() {
        assertThatThrownBy(() -> failing(100, new AccessDeniedException("a")))
                .isInstanceOf(AccessDeniedException.class);
        assertThat(tries).isEqualTo(BusyFiles.TRIES);
        assertThatThrownBy(() -> failing(100, new NoSuchFileException("a"))).isInstanceOf(NoSuchFileException.class);
        assertThat(tries).isOne();
    }
}
