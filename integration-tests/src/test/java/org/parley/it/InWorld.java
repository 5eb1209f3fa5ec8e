package org.parley.it;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link World} of its own. */
abstract class InWorld {
    World world;

    @BeforeEach
    void startServers(@TempDir Path folder) {
        world = new World(folder);
    }

    @AfterEach
    void stopServers() {
        world.close();
    }
}
