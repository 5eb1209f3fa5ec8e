package org.parley.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.internal.TextFiles;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Link;
import org.parley.wire.spi.PrivateFiles;

/** Files that the user names on the command line. */
final class UserFiles {
    private static final int MAX_BYTES = 64 << 20;

    private UserFiles() {}

    /** The file's bytes. It may be a pipe, so its size is found by reading. */
    static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(file + " is over the limit of " + (MAX_BYTES >> 20) + " MiB.");
            }
            return bytes;
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + file + ": " + reason(e) + ".", e);
        }
    }

    static Input input(Path file) {
        return Input.parse(file.toString(), read(file));
    }

    /** A link as given, or from the file that is named instead, which keeps its secret out of the process list. */
    static String link(String argument) {
        boolean isFile = !argument.contains("://") && new File(argument).exists();
        return isFile ? TextFiles.decode(argument, read(Path.of(argument))) : argument;
    }

    /** A password or the like, without the space and line break that editors put around it. */
    static String secret(Path file) {
        String text = TextFiles.decode(file.toString(), read(file)).strip();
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
        if (e instanceof NoSuchFileException) {
            return "there is no such file";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
        return Objects.toString(reason, e.getClass().getSimpleName()).toLowerCase(Locale.ROOT);
    }
}
