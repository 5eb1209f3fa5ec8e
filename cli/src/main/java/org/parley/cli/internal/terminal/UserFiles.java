package org.parley.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.parley.api.BadInputException;
import org.parley.client.files.UserFile;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PrivateFiles;

/** Links, secrets and other small files that the user names on the command line. */
public final class UserFiles {
    private UserFiles() {}

    public static byte[] read(Path file) {
        return UserFile.read(file).bytes();
    }

    /** A link as given, or from the file that is named instead, which keeps its secret out of the process list. */
    public static String link(String argument) {
        boolean isFile = !argument.contains("://") && new File(argument).exists();
        return isFile ? UserFile.read(Path.of(argument)).text() : argument;
    }

    /** A password or the like, without the space and line break that editors put around it. */
    public static String secret(Path file) {
        String text = UserFile.read(file).text().strip();
        if (text.isEmpty()) {
            throw new BadInputException(file + " is empty.");
        }
        return text;
    }

    public static void writeLink(Path file, Link link) {
        writePrivately(file, (link.text() + "\n").getBytes(UTF_8));
    }

    /** Writes a file that only its owner can read. */
    public static void writePrivately(Path file, byte[] content) {
        try {
            PrivateFiles.replace(file, Bytes.of(content), true);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }

    public static String reason(IOException e) {
        return UserFile.reason(e);
    }
}
