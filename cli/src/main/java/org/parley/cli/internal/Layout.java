package org.parley.cli.internal;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the servers' own folders are in a data folder: below it for {@code serve}, else the folder itself. */
record Layout(Path root, Path relay, Path keyserver) {
    static Layout both(Path root) {
        return new Layout(root, root.resolve("relay"), root.resolve("keyserver"));
    }

    static Layout single(Path root) {
        return new Layout(root, root, root);
    }

    static Layout foundIn(Path root) {
        Layout both = both(root);
        return Files.isDirectory(both.relay()) || Files.isDirectory(both.keyserver()) ? both : single(root);
    }

    boolean hasBoth() {
        return !relay.equals(keyserver);
    }

    Path serverLink() {
        return root.resolve("server.link");
    }

    Path relayLink() {
        return root.resolve("relay.link");
    }
}
