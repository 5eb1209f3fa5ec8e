package org.parley.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.parley.api.BadInputException;
import org.parley.api.internal.TextFiles;

/** The rows of a CSV file that are not blank, whichever program saved it in whichever country. */
final class Spreadsheet {
    /** A comma may be a decimal mark or part of a name, so it comes last. */
    private static final String DELIMITERS = "\t;|,";

    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=([^\"\\r\\n])\"?(?=[\\r\\n])");
    private static final Pattern PADDING = Pattern.compile(
            "^[\\s\\p{Z}\\u200B\\uFEFF\\x1A]+|(?<![\\s\\p{Z}\\u200B\\uFEFF\\x1A])[\\s\\p{Z}\\u200B\\uFEFF\\x1A]++$");

    /** A row, numbered as a spreadsheet shows it. */
    record Row(long number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    private Spreadsheet() {}

    /** Splits the file at the delimiter that gives the most rows of several cells with a {@code value} among them. */
    static List<Row> read(String source, byte[] file, Predicate<String> value) {
        String text = decode(source, file);
        Matcher hint = EXCEL_HINT.matcher(text);
        boolean hinted = hint.lookingAt();
        List<Row> best = List.of();
        long bestFit = -1;
        for (char delimiter : (hinted ? hint.group(1) : DELIMITERS).toCharArray()) {
            Optional<List<Row>> rows = split(hinted ? text.substring(hint.end()) : text, delimiter);
            long fit = rows.map(all -> all.stream()
                            .filter(row -> row.cells().size() > 1
                                    && row.cells().stream().anyMatch(value))
                            .count())
                    .orElse(-1L);
            if (fit > bestFit) {
                best = rows.get();
                bestFit = fit;
            }
        }
        if (bestFit < 0) {
            throw new BadInputException(source + " has a quotation mark that is not closed where its cell ends.");
        }
        return best;
    }

    /** A cell's name, such as B3. */
    static String name(Row row, int column) {
        return letters(column) + row.number();
    }

    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    /** Excel saves in the machine's code page. That garbles only names, which are not used. */
    private static String decode(String source, byte[] file) {
        if (new String(file, 0, Math.min(4, file.length), StandardCharsets.ISO_8859_1)
                .matches("PK\3\4|\u00D0\u00CF\u0011\u00E0")) {
            throw new BadInputException(source + " is a workbook. Save its sheet as CSV.");
        }
        try {
            return TextFiles.decode(source, file);
        } catch (BadInputException notUnicode) {
            return new String(file, StandardCharsets.ISO_8859_1);
        }
    }

    private static Optional<List<Row>> split(String text, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> PADDING.matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC))
                                .replaceAll(""))
                        .toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows.add(new Row(record.getRecordNumber(), cells));
                }
            }
        } catch (IOException | UncheckedIOException notThisDelimiter) {
            return Optional.empty();
        }
        return Optional.of(rows);
    }
}
