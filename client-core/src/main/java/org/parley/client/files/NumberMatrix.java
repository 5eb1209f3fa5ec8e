package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.WrittenNumbers;
import org.parley.client.files.Spreadsheet.Row;

/** A table in which every cell below the headings is a number. Spaces can divide its cells too. */
public final class NumberMatrix {
    private NumberMatrix() {}

    /** Each column's numbers, as {@link WrittenNumbers#plain} writes them. All have the same length. */
    public static List<Input> columns(UserFile file, FileOptions options) {
        List<Row> rows = body(file, options);
        int width = rows.isEmpty() ? 0 : rows.get(0).width();
        for (Row row : rows) {
            if (row.width() != width || row.filled().size() != width) {
                throw new BadInputException(file + ", line " + row.number() + ": has "
                        + row.filled().size() + " filled cells, but the table has " + Math.max(width, row.width())
                        + " columns.");
            }
        }
        return IntStream.range(0, width)
                .mapToObj(column -> {
                    SortedMap<Integer, String> cells = new TreeMap<>();
                    rows.forEach(row -> cells.put(row.number(), row.cell(column)));
                    return WrittenNumbers.plain(
                            Input.of(file + ", column " + (column + 1), cells), options.decimalMark());
                })
                .collect(toList());
    }

    private static List<Row> body(UserFile file, FileOptions options) {
        String text = file.text(options.encoding()).replaceAll("(?m)^[ \\t]++|(?<![ \\t])[ \\t]++$", "");
        List<Row> rows = Spreadsheet.read(file.name(), text, Spreadsheet.DELIMITERS);
        int first = options.saysHeader() ? Math.min(1, rows.size()) : 0;
        // Titles may hold a date, if a row of headings follows them.
        for (int i = 0; i < rows.size() && !options.saysNoHeader() && !startsWithNumber(rows.get(i)); i++) {
            if (String.join("", rows.get(i).cells()).chars().noneMatch(Character::isDigit)) {
                first = i + 1;
            }
        }
        List<Row> body = rows.subList(first, rows.size());
        return body.stream().anyMatch(row -> row.width() > 1)
                ? body
                : body.stream()
                        .map(row -> new Row(row.number(), List.of(row.cell(0).split("\\h+", -1))))
                        .collect(toList());
    }

    private static boolean startsWithNumber(Row row) {
        return WrittenNumbers.isNumber(row.filled().get(0).split("\\h", -1)[0]);
    }
}
