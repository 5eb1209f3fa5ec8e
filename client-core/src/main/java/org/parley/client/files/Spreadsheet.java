package org.parley.client.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.parley.api.BadInputException;
import org.parley.api.Input;

/** The rows of a CSV file that are not blank, whichever program saved it in whichever country. */
final class Spreadsheet {
    /** A comma may be a decimal mark or part of a name, so it comes last. */
    static final String DELIMITERS = "\t;|,";

    /** Leaves room for titles and headings. */
    private static final int MAX_ROWS = Input.MAX_LINES + 100;

    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[;,\\t ]*(?=[\\r\\n])");
    private static final Pattern PADDING = Pattern.compile(
            "^[\\s\\p{Z}\\u200B\\uFEFF\\x1A]+|(?<![\\s\\p{Z}\\u200B\\uFEFF\\x1A])[\\s\\p{Z}\\u200B\\uFEFF\\x1A]++$");
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\r\\n\\u0085\\u2028\\u2029]+");
    /** How exports keep Excel from dropping the zeros of 00123. */
    private static final Pattern TEXT_FORMULA = Pattern.compile("=\"((?:[^\"]++|\"\")*+)\"");

    /** A row, numbered as a spreadsheet shows it. */
    record Row(int number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        List<String> filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).collect(toList());
        }

        /** The number of cells up to the last that is filled. */
        int width() {
            int width = cells.size();
            while (cell(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }

        /** A cell's name, such as B3. */
        String name(int column) {
            return letters(column) + number;
        }

        @Override
        public String toString() {
            return "Row[redacted]";
        }
    }

    private Spreadsheet() {}

    /** Splits the text at Excel's {@code sep=}, or else at the delimiter that divides the most rows in succession. */
    static List<Row> read(String source, String text, String delimiters) {
        Matcher hint = EXCEL_HINT.matcher(text);
        boolean hinted = hint.lookingAt();
        List<Row> best = List.of();
        int bestFit = -1;
        boolean broken = false;
        for (char delimiter : (hinted ? hint.group(1) : delimiters).toCharArray()) {
            Optional<List<Row>> rows = split(source, hinted ? text.substring(hint.end()) : text, delimiter);
            broken |= !rows.isPresent();
            if (rows.filter(List::isEmpty).isPresent()) {
                return List.of();
            }
            int fit = rows.map(Spreadsheet::longestDividedRun).orElse(-1);
            if (fit > bestFit) {
                best = rows.get();
                bestFit = fit;
            }
        }
        if (broken && bestFit < 1) {
            throw new BadInputException(source + " has a quotation mark that is not closed where its cell ends.");
        }
        return best;
    }

    static boolean namesItsDelimiter(String text) {
        return EXCEL_HINT.matcher(text).lookingAt();
    }

    /** A plain list as a table of one column. */
    static List<Row> ofLines(Input lines) {
        List<Row> rows = new ArrayList<>();
        for (String line : lines.lines()) {
            rows.add(new Row(lines.lineNumber(rows.size()), List.of(line)));
        }
        return rows;
    }

    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    private static int longestDividedRun(List<Row> rows) {
        int longest = 0;
        int run = 0;
        for (Row row : rows) {
            run = row.cells().size() > 1 ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }

    private static Optional<List<Row>> split(String source, String text, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream().map(Spreadsheet::tidy).collect(toList());
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    rows.add(new Row((int) record.getRecordNumber(), cells));
                }
                if (rows.size() > MAX_ROWS) {
                    throw new BadInputException(source + " has more than the limit of " + Input.MAX_LINES + " lines.");
                }
            }
        } catch (IOException | UncheckedIOException notThisDelimiter) {
            return Optional.empty();
        }
        return Optional.of(rows);
    }

    private static String tidy(String cell) {
        Matcher formula = TEXT_FORMULA.matcher(cell);
        String text = PADDING.matcher(
                        formula.matches() ? requireNonNull(formula.group(1)).replace("\"\"", "\"") : cell)
                .replaceAll("");
        return LINE_BREAKS.matcher(text).replaceAll(" ");
    }
}
