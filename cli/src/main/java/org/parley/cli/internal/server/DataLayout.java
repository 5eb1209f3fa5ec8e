package org.parley.cli.internal.server;

import java.nio.file.Files;
import java.nio.file.Path;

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

    Path relayLink() {
        return root.resolve("relay.link");
    }
}
