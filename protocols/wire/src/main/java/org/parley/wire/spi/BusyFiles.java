package org.parley.wire.spi;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;

/** Windows refuses to replace, read or delete a file for the moment that another process has it open. */
final class BusyFiles {
    /** With pauses that double from a millisecond, about two seconds in all. */
    static final int TRIES = 12;

    interface Work<T> {
        T run() throws IOException;
    }

    private BusyFiles() {}

    static <T> T retry(Work<T> work) throws IOException {
        for (int tried = 1; ; tried++) {
            try {
                return work.run();
            } catch (FileSystemException e) {
                // A sharing violation has no subclass of its own.
                boolean busy = e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
                if (!busy || tried == TRIES) {
                    throw e;
                }
                try {
                    Thread.sleep(1L << (tried - 1));
                } catch (InterruptedException interruption) {
                    Thread.currentThread().interrupt();
                    throw e;
                }
            }
        }
    }
}
