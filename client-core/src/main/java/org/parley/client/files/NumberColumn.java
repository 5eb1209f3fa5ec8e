package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.WrittenNumbers;
import org.parley.api.WrittenNumbers.DecimalMark;
import org.parley.client.files.Spreadsheet.Row;

/** The numbers in a file: one on each line, or a column of a table. */
final class NumberColumn {
    private static final Pattern MISSING_VALUE = Pattern.compile(
            "(?i)[-+]?(nan|inf|infinity|n/?a|null|none|tb[acd]|unknown|pending|missing|offen|unbekannt|k\\. ?a\\.|[-–—?]+|#.*[!?]|#n/a|#+(?<=##))");
    private static final Pattern UNIT = Pattern.compile("[(\\[].*[)\\]]|(in )?(\\p{Sc}|EUR|USD|CHF|GBP)|#");
    private static final Pattern EMPTY_CELLS_BEHIND = Pattern.compile("(?<![;,\\s])[;,\\s]++$");
    /** No program writes a cell 00 or 000, and two marks beside a currency are one amount. */
    private static final Pattern ONE_AMOUNT =
            Pattern.compile(".*,(00|-).*|(?=.*(\\p{Sc}|[A-Z]{3}))(?=.*(\\.[0-9]{3},[0-9]{2}\\b|,[0-9]{3}\\.)).*");

    /** Such as 52k or 5%, which are meant as numbers although they are not read as any. */
    private static final Pattern STARTS_AS_NUMBER =
            Pattern.compile("(?i)([-+−(~≈<>]|ca\\.?|approx\\.?|about)? ?(\\p{Sc}|(EUR|USD|CHF|GBP)? ?\\p{Nd})[^@]*");

    private static final Pattern DATE =
            Pattern.compile("[0-9]{1,4}([-./])[0-9]{1,2}\\1[0-9]{1,4}.*|[0-9]{4}-(0[1-9]|1[0-2])");
    /** 2000 is left out, as it is far more often an amount. */
    private static final Pattern YEAR = Pattern.compile("20(?!00)[0-4][0-9]");
    /** Three or more digits behind a comma that cannot be one between thousands. */
    private static final Pattern MANY_DECIMALS = Pattern.compile(",[0-9]{4}|([0-9]{4}|\\b0),[0-9]{3}");

    private final HeadedTable table;
    private final int column;
    private final FileOptions options;

    private NumberColumn(HeadedTable table, FileOptions options) {
        this.table = table;
        this.options = options;
        List<Integer> numeric = Stream.concat(
                        table.columns().stream(),
                        IntStream.range(0, table.heading().map(Row::width).orElse(0))
                                .boxed())
                .distinct()
                .filter(each -> mayBeMeant(table, each))
                .collect(toList());
        if (numeric.size() > 1) {
            numeric.removeIf(each -> table.heading().isPresent()
                    && Headings.isNumbering(table.headingOf(each))
                    && table.isNumbering(each));
        }
        this.column = table.choose(numeric.isEmpty() ? table.columns() : numeric, "");
    }

    /** A column whose numbers are missing or miswritten counts too, or the years beside it would be read instead. */
    private static boolean mayBeMeant(HeadedTable table, int column) {
        String heading = table.headingOf(column);
        List<String> cells = table.body().stream()
                .map(row -> row.cell(column))
                .filter(cell -> !cell.isEmpty())
                .collect(toList());
        if (cells.stream().anyMatch(WrittenNumbers::isNumber) || Headings.isAmount(heading)) {
            return true;
        } else if (Headings.isAside(heading)) {
            return false;
        } else if (cells.isEmpty()) {
            return !heading.isEmpty() && !UNIT.matcher(heading).matches();
        }
        long meant = cells.stream()
                .filter(cell -> MISSING_VALUE.matcher(cell).matches()
                        || (STARTS_AS_NUMBER.matcher(cell).matches()
                                && !DATE.matcher(cell).matches()))
                .count();
        return meant * 2 > cells.size();
    }

    static Optional<NumberColumn> in(UserFile file, FileOptions options) {
        HeadedTable table = HeadedTable.ofNumbers(file.name(), rows(file, options), options);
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
        if (headed.body().isEmpty()) {
            return Optional.empty();
        }
        NumberColumn numbers = new NumberColumn(headed, options);
        if (!table.heading().isPresent()) {
            headed.heading().ifPresent(numbers::checkGuessedHeading);
        }
        return Optional.of(numbers);
    }

    Input input() {
        checkFirstRow();
        SortedMap<Integer, String> cells = new TreeMap<>();
        for (Row row : table.body()) {
            if (row.cell(column).isEmpty()) {
                throw table.error(row, column, "is empty; write a number, or remove the row");
            }
            cells.put(row.number(), row.cell(column));
        }
        Input numbers = WrittenNumbers.plain(Input.of(table.source(), cells), options.decimalMark());
        TotalRows.refuse(table, column, numbers.lines());
        return numbers;
    }

    String range() {
        List<Row> rows = table.body();
        return "from " + rows.get(0).name(column) + " to "
                + rows.get(rows.size() - 1).name(column);
    }

    /** Above rows with names, unknown words may be one more name and a remark in place of its number. */
    private void checkGuessedHeading(Row heading) {
        Row next = table.body().get(0);
        boolean aboveName = IntStream.range(0, heading.width())
                .anyMatch(i -> i != column
                        && !heading.cell(i).isEmpty()
                        && !next.cell(i).isEmpty()
                        && !HeadedTable.isValue(next.cell(i)));
        if (aboveName
                && next.number() == heading.number() + 1
                && heading.filled().stream()
                        .noneMatch(cell -> Headings.hasKnownWord(cell)
                                || UNIT.matcher(cell).find())) {
            throw table.error(
                    heading, column, "is not a number; write one, or if its row holds headings, say so with --header");
        }
    }

    /** A line with a digit may be a mistyped number, and a year can head a column. */
    private void checkFirstRow() {
        List<Row> rows = table.body();
        if (!table.headingOf(column).isEmpty() || options.saysHeader() || options.saysNoHeader() || rows.size() == 1) {
            return;
        }
        Row first = rows.get(0);
        if (!WrittenNumbers.isNumber(first.cell(column))) {
            throw new BadInputException(table.source() + ", line " + first.number()
                    + ": not a number; if it is a heading, say so with --header.");
        } else if (column > 0
                && (Headings.isPossible(first.cell(0))
                        || (first.filled().size() > 1
                                && YEAR.matcher(first.cell(column)).matches())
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
        boolean headingSettles = first > 0
                && numbers.stream()
                        .noneMatch(line -> MANY_DECIMALS.matcher(line).find());
        if (severalHeadings && (file.isTable() || isHeading(cells.get(0)))) {
            return false;
        } else if (numbers.stream().noneMatch(line -> line.contains(",") && WrittenNumbers.isNumber(line))) {
            return !file.isTable() && !options.column().isPresent();
        } else if (options.column()
                .filter(name -> above.isEmpty() || (!headingSettles && HeadedTable.isNumber(name)))
                .isPresent()) {
            return decimalComma;
        } else if (!file.isTable()
                || headingSettles
                || decimalComma
                || all.lines().stream().skip(first).anyMatch(line -> !line.contains(",") || line.endsWith(";"))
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
        return Headings.isUsual(words)
                || ((cell.codePoints().anyMatch(Character::isLetter)
                                || UNIT.matcher(cell).matches())
                        && cell.codePoints().noneMatch(Character::isDigit)
                        && !MISSING_VALUE.matcher(cell).matches());
    }
}
