package org.parley.cli.internal.user;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.PrivateFiles;

/** Which endings the command line has announced, as an empty file for each, so that each is told exactly once. */
record AnnouncedEndings(Path folder) {
    /** Whether to tell the item now. What is still open always is; an ending is the first time. */
    boolean isNew(SyncNews.Item item) {
        Path mark =
                folder.resolve(Bytes.utf8(item.subject()).sha256().slice(0, 16).hex());
        try {
            if (!item.settled()) {
                // A rerun can reopen what had ended.
                Files.deleteIfExists(mark);
                return true;
            }
            boolean fresh = !Files.exists(mark);
            if (fresh) {
                PrivateFiles.replace(mark, Bytes.EMPTY, false);
            }
            return fresh;
        } catch (IOException e) {
            // Telling twice is better than failing on a full disk.
            return true;
        }
    }

    void forget() {
        try {
            PrivateFiles.deleteTree(folder);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot delete " + folder, e);
        }
    }
}
