package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.WrittenNumbers;
import org.parley.api.WrittenNumbers.DecimalMark;
import org.parley.client.files.Spreadsheet.Row;

/** The numbers in a file: one on each line, or a column of a table. */
final class NumberColumn {
    private static final Pattern MISSING_VALUE =
            Pattern.compile("(?i)[-+]?(nan|inf|infinity|n/?a|null|none|#.*[!?]|#n/a|#+(?<=##))");
    private static final Pattern UNIT = Pattern.compile("[(\\[].*[)\\]]|(in )?(\\p{Sc}|EUR|USD|CHF|GBP)|#");
    private static final Pattern EMPTY_CELLS_BEHIND = Pattern.compile("(?<![;,\\s])[;,\\s]++$");
    /** No program writes a cell 00 or 000, and two marks beside a currency are one amount. */
    private static final Pattern ONE_AMOUNT =
            Pattern.compile(".*,(00|-).*|(?=.*(\\p{Sc}|[A-Z]{3}))(?=.*(\\.[0-9]{3},[0-9]{2}\\b|,[0-9]{3}\\.)).*");

    private final HeadedTable table;
    private final int column;
    private final FileOptions options;

    private NumberColumn(HeadedTable table, FileOptions options) {
        this.table = table;
        this.options = options;
        List<Integer> numeric = table.columns().stream()
                .filter(each -> table.body().stream().anyMatch(row -> WrittenNumbers.isNumber(row.cell(each))))
                .collect(toList());
        if (numeric.size() > 1) {
            numeric.removeIf(each -> table.heading().isPresent()
                    && Headings.isNumbering(table.headingOf(each))
                    && table.isNumbering(each));
        }
        this.column = table.choose(table.columns().size() == 1 ? table.columns() : numeric, "");
    }

    static Optional<NumberColumn> in(UserFile file, FileOptions options) {
        HeadedTable table = HeadedTable.of(file.name(), rows(file, options), options);
        int headings = 0;
        for (int i = 0;
                !options.saysNoHeader()
                        && i < table.body().size()
                        && !holdsNumber(table.body().get(i));
                i++) {
            List<String> cells = table.body().get(i).filled();
            if (cells.stream().allMatch(NumberColumn::isHeading)) {
                // Below known headings, any word but another heading or a unit stands for a missing number.
                boolean more = cells.stream()
                        .allMatch(cell ->
                                Headings.isPossible(cell) || UNIT.matcher(cell).matches());
                headings = table.heading().isPresent() && !more ? headings : i + 1;
            } else if (!cells.get(0).matches("\\p{L}{2}.*")
                    || MISSING_VALUE.matcher(cells.get(0)).matches()) {
                break;
            }
        }
        HeadedTable headed = headings == 0 ? table : table.headedAt(headings - 1);
        return headed.body().isEmpty() ? Optional.empty() : Optional.of(new NumberColumn(headed, options));
    }

    Input input() {
        checkFirstRow();
        SortedMap<Integer, String> cells = new TreeMap<>();
        for (Row row : table.body()) {
            if (row.cell(column).isEmpty()) {
                throw table.error(row, column, "is empty; write a number, or remove the row");
            } else if (row.filled().size() > 1 && Headings.isTotal(row.filled().get(0))) {
                throw table.error(row, column, "looks like a total of the others; remove its row");
            }
            cells.put(row.number(), row.cell(column));
        }
        return WrittenNumbers.plain(Input.of(table.source(), cells), options.decimalMark());
    }

    String range() {
        List<Row> rows = table.body();
        return "from " + rows.get(0).name(column) + " to "
                + rows.get(rows.size() - 1).name(column);
    }

    /** A line with a digit may be a mistyped number, and a year can head a column. */
    private void checkFirstRow() {
        List<Row> rows = table.body();
        if (table.heading().isPresent() || options.saysNoHeader() || rows.size() == 1) {
            return;
        }
        Row first = rows.get(0);
        if (!WrittenNumbers.isNumber(first.cell(column))) {
            throw new BadInputException(table.source() + ", line " + first.number()
                    + ": not a number; if it is a heading, say so with --header.");
        } else if (column > 0
                && (Headings.isPossible(first.cell(0))
                        || (first.cell(0).isEmpty() && !rows.get(1).cell(0).isEmpty()))) {
            throw table.error(first, column, "could be a heading or a number; say which with --header or --no-header");
        }
    }

    private static List<Row> rows(UserFile file, FileOptions options) {
        String text = file.text(options.encoding());
        boolean commasDivide = !file.endsWith(".tsv") && !commasAreInNumbers(file, text, options);
        return commasDivide
                ? Spreadsheet.read(file.name(), text, Spreadsheet.DELIMITERS)
                : Spreadsheet.read(file.name(), text.replaceAll("(?m)(?<![,=]),++[ \\t]*+$", ""), "\t;");
    }

    /** Excel saves a single column without delimiters or quotes, so 2026,58 is one number or two. */
    private static boolean commasAreInNumbers(UserFile file, String text, FileOptions options) {
        if (Spreadsheet.namesItsDelimiter(text)) {
            return false;
        }
        Input all = Input.parse(file.name(), text);
        Input lines =
                all.rewrite(i -> EMPTY_CELLS_BEHIND.matcher(all.lines().get(i)).replaceFirst(""));
        List<String> cells = lines.lines();
        int first = 0;
        while (first < cells.size() && !WrittenNumbers.isNumber(cells.get(first))) {
            first++;
        }
        List<String> numbers = cells.subList(first, cells.size());
        String above = first == 0 ? "" : cells.get(first - 1).replaceAll("\"[^\"]*\"", "q");
        boolean severalHeadings = above.matches(file.isTable() ? ".*,.*" : ".*,\\S.*");
        boolean decimalComma = options.decimalMark().equals(Optional.of(DecimalMark.COMMA));
        if (severalHeadings && (file.isTable() || isHeading(cells.get(0)))) {
            return false;
        } else if (numbers.stream().noneMatch(line -> line.contains(",") && WrittenNumbers.isNumber(line))) {
            return !file.isTable() && !options.column().isPresent();
        } else if (options.column().isPresent() && first == 0) {
            return decimalComma;
        } else if (!file.isTable()
                || first > 0
                || decimalComma
                || all.lines().stream().anyMatch(line -> !line.contains(",") || line.endsWith(";"))
                || numbers.stream().anyMatch(line -> ONE_AMOUNT.matcher(line).matches())) {
            return true;
        } else if (numbers.stream().allMatch(WrittenNumbers::isNumber)) {
            throw lines.errorAt(
                    first,
                    "the comma could divide two columns or be part of one number; choose a column with --column N,"
                            + " give --decimal-mark , for a decimal comma, or put the number in quotes");
        }
        return false;
    }

    private static boolean holdsNumber(Row row) {
        return row.cells().stream().anyMatch(WrittenNumbers::isNumber);
    }

    /** Letters or a unit, and no digit but those of a year beside a known word. */
    private static boolean isHeading(String cell) {
        String words = cell.replaceAll("\\b(19|20)[0-9]{2}\\b", "").trim();
        return Headings.isSure(words)
                || ((cell.codePoints().anyMatch(Character::isLetter)
                                || UNIT.matcher(cell).matches())
                        && cell.codePoints().noneMatch(Character::isDigit)
                        && !MISSING_VALUE.matcher(cell).matches());
    }
}
