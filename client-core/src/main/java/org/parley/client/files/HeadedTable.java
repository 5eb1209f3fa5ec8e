package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.WrittenNumbers;
import org.parley.client.files.Spreadsheet.Row;

/**
 * A table divided at its row of headings, as far as the user or the headings' words tell where that is. Titles above it
 * are left out, and so are its repeats where exports were joined.
 */
final class HeadedTable {
    /** How far down headings are looked for. */
    static final int TOP_ROWS = 20;

    private static final Pattern ADDRESS = Pattern.compile("[^@\\s,;]+@[^@\\s,;]+");

    private final String source;
    private final FileOptions options;
    private final Optional<Row> heading;
    private final List<Row> body;
    private final boolean startsAtHeading;

    private HeadedTable(String source, List<Row> rows, FileOptions options, OptionalInt at) {
        this.source = source;
        this.options = options;
        this.heading = at.isPresent() ? Optional.of(rows.get(at.getAsInt())) : Optional.empty();
        this.startsAtHeading = at.equals(OptionalInt.of(0));
        Optional<List<String>> repeat = heading.map(Row::filled);
        this.body = rows.stream()
                .skip(at.orElse(-1) + 1L)
                .filter(row -> !Optional.of(row.filled()).equals(repeat))
                .collect(toList());
    }

    static HeadedTable ofNumbers(String source, List<Row> rows, FileOptions options) {
        return new HeadedTable(source, rows, options, headingIn(rows, options, i -> isHeadingRow(rows, i)));
    }

    /** Elements are words as headings are, so it takes more to tell them apart. */
    static HeadedTable ofElements(String source, List<Row> rows, FileOptions options) {
        return new HeadedTable(
                source, rows, options, headingIn(rows, options, i -> isHeadingRow(rows, i) && isNoElement(rows, i)));
    }

    /** The same table with headings in that row of its body. */
    HeadedTable headedAt(int row) {
        return new HeadedTable(source, body, options, OptionalInt.of(row));
    }

    String source() {
        return source;
    }

    Optional<Row> heading() {
        return heading;
    }

    boolean startsAtHeading() {
        return startsAtHeading;
    }

    List<Row> body() {
        return body;
    }

    String headingOf(int column) {
        return heading.map(row -> row.cell(column)).orElse("");
    }

    /** The columns that hold anything. */
    List<Integer> columns() {
        return body.stream()
                .flatMap(row -> IntStream.range(0, row.width())
                        .filter(column -> !row.cell(column).isEmpty())
                        .boxed())
                .distinct()
                .sorted()
                .collect(toList());
    }

    /** Whether the column counts the rows, from 0 or 1. */
    boolean isNumbering(int column) {
        return IntStream.rangeClosed(0, 1)
                .anyMatch(first -> IntStream.range(0, body.size())
                        .allMatch(i -> body.get(i)
                                .cell(column)
                                .replaceFirst("\\.0*$", "")
                                .equals(String.valueOf(first + i))));
    }

    /**
     * The column that the user has named, or else the only one of the candidates.
     *
     * @param advice further ways out, to follow the one with {@code --column}
     */
    int choose(List<Integer> candidates, String advice) {
        if (options.column().isPresent()) {
            return named(options.column().get());
        } else if (candidates.size() != 1) {
            throw new BadInputException(source + " has several columns. Choose one by its heading or number with"
                    + " --column NAME or --column N" + advice + ".");
        }
        return candidates.get(0);
    }

    BadInputException error(Row row, int column, String complaint) {
        return new BadInputException(
                source + ", line " + row.number() + ": cell " + row.name(column) + " " + complaint + ".");
    }

    static boolean isAddress(String cell) {
        return ADDRESS.matcher(cell).matches();
    }

    /** Whether the cell is something that heads no column: an address, or a number, date or time. */
    static boolean isValue(String cell) {
        return isAddress(cell) || cell.matches("[-+(]?[0-9][-0-9 .,:/()T]*") || WrittenNumbers.isNumber(cell);
    }

    /** Whether blank rows stand between that row and the one before it. */
    static boolean followsGap(List<Row> rows, int index) {
        return rows.get(index).number() > rows.get(index - 1).number() + 1;
    }

    private int named(String column) {
        List<Integer> used = columns();
        int width =
                Math.max(used.get(used.size() - 1) + 1, heading.map(Row::width).orElse(0));
        List<Integer> matches = IntStream.range(0, width)
                .filter(i -> Headings.same(headingOf(i), column))
                .boxed()
                .collect(toList());
        if (isNumber(column) && Integer.parseInt(column) <= width) {
            return used.size() == 1 && width == used.get(0) + 1 ? used.get(0) : Integer.parseInt(column) - 1;
        } else if (matches.size() == 1) {
            return matches.get(0);
        } else if (width == 1) {
            // The flag is for the other parties' files.
            return 0;
        }
        throw new BadInputException(source + " has " + (matches.isEmpty() ? "no column " : "several columns named ")
                + column + ". Give --column a heading, or a number from 1 to " + width + ".");
    }

    static boolean isNumber(String column) {
        return column.matches("[1-9][0-9]{0,2}");
    }

    private static OptionalInt headingIn(List<Row> rows, FileOptions options, IntPredicate isHeading) {
        if (options.saysNoHeader()) {
            return OptionalInt.empty();
        }
        Optional<String> name = options.column().filter(column -> !isNumber(column));
        OptionalInt found = first(
                rows,
                i -> name.isPresent()
                        && rows.get(i).cells().stream().anyMatch(cell -> Headings.same(cell, name.get())));
        if (!found.isPresent()) {
            found = first(rows, isHeading);
        }
        if (found.isPresent() || !options.saysHeader()) {
            return found;
        }
        return first(rows, i -> !isNarrow(rows, i));
    }

    /** Whether the row has one cell in a table with several, as a title has. */
    static boolean isNarrow(List<Row> rows, int index) {
        return rows.get(index).filled().size() == 1
                && rows.stream()
                                        .skip(index)
                                        .limit(TOP_ROWS)
                                        .filter(row -> row.filled().size() > 1)
                                        .count()
                                * 2
                        >= Math.min(TOP_ROWS, rows.size() - index) - 1
                && rows.get(rows.size() - 1).filled().size() > 1;
    }

    private static boolean isHeadingRow(List<Row> rows, int index) {
        List<String> cells = rows.get(index).filled();
        if (cells.stream().noneMatch(Headings::isUsual)
                || cells.stream().anyMatch(HeadedTable::isValue)
                || isNarrow(rows, index)) {
            return false;
        }
        boolean belowTitles = rows.subList(0, index).stream()
                .map(Row::filled)
                .allMatch(above -> above.size() == 1
                        && !isValue(above.get(0))
                        && (cells.size() > 1 || above.get(0).contains(" ")));
        boolean setOff = index > 0
                && followsGap(rows, index)
                && cells.stream().filter(Headings::isPossible).count() * 2 > cells.size()
                && rows.subList(0, index).stream()
                        .noneMatch(above -> isValue(above.filled().get(0)));
        return belowTitles || setOff;
    }

    private static boolean isNoElement(List<Row> rows, int index) {
        List<String> cells = rows.get(index).filled();
        boolean sure = cells.stream().anyMatch(Headings::isSure);
        if (cells.size() > 1) {
            return sure
                    || cells.stream()
                                    .filter(cell -> Headings.isPossible(cell) || Headings.isAside(cell))
                                    .count()
                            > 1;
        }
        boolean aboveAddresses =
                index + 1 < rows.size() && rows.get(index + 1).cells().stream().anyMatch(HeadedTable::isAddress);
        boolean doubleSpaced = IntStream.range(1, rows.size()).allMatch(i -> followsGap(rows, i));
        return aboveAddresses || (sure && (index == 0 || (followsGap(rows, index) && !doubleSpaced)));
    }

    private static OptionalInt first(List<Row> rows, IntPredicate test) {
        return IntStream.range(0, Math.min(TOP_ROWS, rows.size())).filter(test).findFirst();
    }
}
