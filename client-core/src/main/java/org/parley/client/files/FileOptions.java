package org.parley.client.files;

import java.nio.charset.Charset;
import java.util.Optional;
import org.parley.api.WrittenNumbers.DecimalMark;

/**
 * What the user has said to settle what a file leaves open.
 *
 * @param column a table's column, by its heading or by its number from 1
 * @param header whether a table starts with a row of headings
 * @param encoding that of files which are not Unicode
 */
public record FileOptions(
        Optional<String> column,
        Optional<Boolean> header,
        Optional<DecimalMark> decimalMark,
        Optional<Charset> encoding) {
    /** Nothing is settled. */
    public static final FileOptions NONE =
            new FileOptions(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    /** The same for a file that is a plain list, beside others that are tables. */
    FileOptions withoutLayout() {
        return new FileOptions(Optional.empty(), Optional.empty(), decimalMark, encoding);
    }

    boolean saysHeader() {
        return header.orElse(false);
    }

    boolean saysNoHeader() {
        return !header.orElse(true);
    }

    FileOptions withNoHeader() {
        return new FileOptions(column, Optional.of(false), decimalMark, encoding);
    }
}
