package org.parley.api.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.parley.api.BadInputException;

/** Decodes text files whatever editor saved them. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * The file's text without its byte order mark.
     *
     * <p>A legacy code page is refused rather than guessed: a wrong guess would turn an element into another one that
     * silently matches nobody's.
     */
    public static String decode(String source, byte[] file) {
        Charset charset = charsetOf(file);
        ByteBuffer bytes = ByteBuffer.wrap(file);
        CharBuffer chars = CharBuffer.allocate(file.length);
        boolean failed = charset.newDecoder().decode(bytes, chars, true).isError();
        String text = new String(chars.array(), 0, chars.position());
        if (failed) {
            long line = 1 + text.chars().filter(c -> c == '\n').count();
            throw new BadInputException(source + ", line " + line + ": not valid " + charset.name()
                    + " text. Save the file as plain text in UTF-8.");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private static Charset charsetOf(byte[] file) {
        int mark = file.length < 2 ? 0 : (file[0] & 0xFF) << 8 | (file[1] & 0xFF);
        if (mark == 0xFFFE) {
            return StandardCharsets.UTF_16LE;
        }
        if (mark == 0xFEFF) {
            return StandardCharsets.UTF_16BE;
        }
        // Without a mark, UTF-16 shows in the zero halves of its ASCII characters. UTF-8 text has no zero bytes.
        int[] zeros = new int[2];
        for (int i = 0; i < file.length; i++) {
            zeros[i % 2] += file[i] == 0 ? 1 : 0;
        }
        if (file.length % 2 != 0 || (zeros[0] + zeros[1]) * 20L <= file.length) {
            return UTF_8;
        }
        return zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }
}
