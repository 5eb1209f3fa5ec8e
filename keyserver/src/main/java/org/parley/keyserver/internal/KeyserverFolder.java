package org.parley.keyserver.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.pki.Authority;

/** Where things lie in a keyserver's data folder. */
public record KeyserverFolder(Path root) {
    private static final int VERSION = 1;

    public Path database() {
        return root.resolve("keyserver.db");
    }

    /** The CA's key and certificate. It is made on the first start, and every certificate and link depends on it. */
    Path authorityFile() {
        return root.resolve("authority");
    }

    public Path pool() {
        return root.resolve("pool");
    }

    public Authority authority(Clock clock) {
        return PrivateFiles.read(
                        authorityFile(),
                        "authority file",
                        VERSION,
                        fields -> Authority.from(fields.fields("authority")))
                .orElseGet(() -> {
                    if (Files.exists(database())) {
                        throw new Refusal(
                                Refusal.Code.NOT_FOUND,
                                "The keyserver has a store, but " + authorityFile()
                                        + " is missing. Restore it from a backup: a new authority would shut out every user.");
                    }
                    Authority made = Authority.create(clock.instant());
                    save(made);
                    return made;
                });
    }

    public void save(Authority authority) {
        PrivateFiles.write(authorityFile(), Fields.version(VERSION).put("authority", authority.toFields()));
    }
}
