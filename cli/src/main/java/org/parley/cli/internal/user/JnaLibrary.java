package org.parley.cli.internal.user;

import com.sun.jna.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.PrivateFiles;

/** JNA unpacks its native part at every start, so without a lasting copy a full disk would put the keystore out of reach. */
final class JnaLibrary {
    private JnaLibrary() {}

    /** Has JNA load that part from {@code folder}, if a faithful copy is there or can be put there. */
    static void keepIn(Path folder) {
        String name = System.mapLibraryName("jnidispatch");
        try (InputStream packed = Platform.class.getResourceAsStream(Platform.RESOURCE_PREFIX + "/" + name)) {
            if (packed != null) {
                Bytes content = Bytes.of(packed.readAllBytes());
                if (!PrivateFiles.read(folder.resolve(name)).equals(Optional.of(content))) {
                    PrivateFiles.replace(folder.resolve(name), content, false);
                }
                System.setProperty("jna.boot.library.path", folder.toString());
            }
        } catch (IOException e) {
            // JNA unpacks it elsewhere.
        }
    }
}
