package org.parley.client.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.parley.api.BadInputException;

/** A file that the user has brought, and its text. */
public final class UserFile {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 64 << 20;

    private final String name;
    private final byte[] bytes;
    private final boolean tabbed;

    /** {@code name} is what messages call the file. Its ending tells a table from other text. */
    public UserFile(String name, byte[] bytes) {
        this(name, bytes, false);
    }

    /** Cells with tabs between them, as a spreadsheet copies them, whatever the name's ending. */
    public static UserFile ofCells(String name, String text) {
        return new UserFile(name, text.getBytes(UTF_8), true);
    }

    private UserFile(String name, byte[] bytes, boolean tabbed) {
        this.tabbed = tabbed;
        this.name = name;
        this.bytes = bytes;
    }

    /** Reads a file. It may be a pipe, so its size is found by reading. */
    public static UserFile read(Path file) {
        try (InputStream in = BoundedInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setMaxCount(MAX_BYTES + 1L)
                .get()) {
            byte[] bytes = IOUtils.toByteArray(in);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(file + " is over the limit of " + (MAX_BYTES >> 20) + " MiB.");
            }
            return new UserFile(file.toString(), bytes);
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + file + ": " + reason(e) + ".", e);
        }
    }

    /** Why a file could not be read or written, as the end of a sentence. */
    public static String reason(IOException e) {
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

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The text in UTF-8, or in the encoding that a byte order mark names. Any other file is refused. */
    public String text() {
        return strictText(UTF_8)
                .orElseThrow(() -> new BadInputException(name + " is not UTF-8 text. Save it as plain text in UTF-8."));
    }

    /**
     * Like {@link #text()}, where the user can name the encoding of files that are not Unicode. It is never guessed: a
     * wrong guess would turn an element into one that silently matches nobody's.
     */
    public String text(Optional<Charset> encoding) {
        refuseWorkbook();
        Optional<String> unicode = strictText(UTF_8);
        return (unicode.isPresent() ? unicode : encoding.flatMap(this::strictText))
                .orElseThrow(() -> new BadInputException(name + " is not "
                        + encoding.orElse(UTF_8).name() + " text. Save it in UTF-8 (in Excel, as \"CSV UTF-8\"),"
                        + " or name its encoding, as in --encoding windows-1252 or --encoding UTF-16LE."));
    }

    /** Whether {@link #text(Optional)} needs to be told the encoding. */
    public boolean needsEncoding() {
        refuseWorkbook();
        return !strictText(UTF_8).isPresent();
    }

    /** The text with U+FFFD for whatever is not Unicode, for a file of which only digits and keywords matter. */
    public String lenientText() {
        try (BOMInputStream in = afterMark()) {
            return IOUtils.toString(in, charset(in, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isTable() {
        return endsWith(".csv") || endsWith(".tsv");
    }

    boolean endsWith(String extension) {
        return tabbed ? extension.equals(".tsv") : name.toLowerCase(Locale.ROOT).endsWith(extension);
    }

    void refuseWorkbook() {
        if (new String(bytes, 0, Math.min(4, bytes.length), ISO_8859_1).matches("PK\3\4|\u00D0\u00CF\u0011\u00E0")) {
            throw new BadInputException(name + " is a workbook. Save its sheet as CSV.");
        }
    }

    private Optional<String> strictText(Charset unmarked) {
        try (BOMInputStream in = afterMark()) {
            return Optional.of(charset(in, unmarked)
                            .newDecoder()
                            .decode(ByteBuffer.wrap(IOUtils.toByteArray(in)))
                            .toString())
                    .filter(text -> text.indexOf(0) < 0);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BOMInputStream afterMark() throws IOException {
        return BOMInputStream.builder()
                .setInputStream(new ByteArrayInputStream(bytes))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    private static Charset charset(BOMInputStream in, Charset unmarked) throws IOException {
        return in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : unmarked;
    }

    @Override
    public String toString() {
        return name;
    }
}
