package org.parley.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;

/** Where the servers' own folders are in a data folder: below it for {@code serve}, else the folder itself. */
record DataLayout(Path root, Path relay, Path keyserver) {
    static DataLayout both(Path root) {
        return new DataLayout(root, root.resolve("relay"), root.resolve("keyserver"));
    }

    static DataLayout single(Path root) {
        return new DataLayout(root, root, root);
    }

    static DataLayout foundIn(Path root) {
        DataLayout both = both(root);
        return Files.isDirectory(both.relay()) || Files.isDirectory(both.keyserver()) ? both : single(root);
    }

    boolean hasBoth() {
        return !relay.equals(keyserver);
    }

    Path serverLink() {
        return root.resolve("server.link");
    }

    /** The server's link in the form for browsers. */
    Path webLink() {
        return root.resolve("web.link");
    }

    void writeLinksForUsers(Link link, Optional<WebUrl> web) {
        UserFiles.writeLink(serverLink(), link);
        if (web.isPresent()) {
            UserFiles.writePrivately(webLink(), (link.textAt(web.get()) + "\n").getBytes(UTF_8));
            return;
        }
        try {
            Files.deleteIfExists(webLink());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot delete " + webLink(), e);
        }
    }

    Path relayLink() {
        return root.resolve("relay.link");
    }
}
