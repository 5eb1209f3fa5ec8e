package org.parley.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.parley.api.BadInputException;
import org.parley.client.files.UserFile;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Link;
import org.parley.wire.spi.PrivateFiles;

/** Links, secrets and other small files that the user names on the command line. */
final class UserFiles {
    private UserFiles() {}

    static byte[] read(Path file) {
        return UserFile.read(file).bytes();
    }

    /** A link as given, or from the file that is named instead, which keeps its secret out of the process list. */
    static String link(String argument) {
        boolean isFile = !argument.contains("://") && new File(argument).exists();
        return isFile ? UserFile.read(Path.of(argument)).text() : argument;
    }

    /** A password or the like, without the space and line break that editors put around it. */
    static String secret(Path file) {
        String text = UserFile.read(file).text().strip();
        if (text.isEmpty()) {
            throw new BadInputException(file + " is empty.");
        }
        return text;
    }

    static void writeLink(Path file, Link link) {
        writePrivately(file, (link.text() + "\n").getBytes(UTF_8));
    }

    /** Writes a file that only its owner can read. */
    static void writePrivately(Path file, byte[] content) {
        try {
            PrivateFiles.replace(file, Bytes.of(content), true);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }

    static String reason(IOException e) {
        return UserFile.reason(e);
    }
}
