package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.client.files.Spreadsheet.Row;

/** The column of a table that holds a list or a ranking. */
final class ListColumn {
    private static final int MAX_TITLES = 5;
    private static final int MIN_CODE_LENGTH = 4;

    private final HeadedTable table;
    private final int column;
    private final List<Row> rows;
    private final boolean settled;

    private ListColumn(HeadedTable table, FileOptions options) {
        this.table = table;
        List<Integer> used = table.columns();
        List<Integer> candidates = used.size() == 1
                ? used
                : used.stream()
                        .filter(each -> !table.isNumbering(each) && !Headings.isAside(table.headingOf(each)))
                        .collect(toList());
        this.column = table.choose(candidates, ", or rename the file to .txt if each whole line is an element");
        this.rows =
                table.body().stream().filter(row -> !row.cell(column).isEmpty()).collect(toList());
        this.settled = table.heading().isPresent() || options.saysNoHeader();
    }

    static Optional<ListColumn> in(String source, List<Row> rows, FileOptions options) {
        HeadedTable table = HeadedTable.ofElements(source, rows, options);
        if (!table.heading().isPresent() && !options.saysNoHeader()) {
            OptionalInt above = rowAboveValues(table);
            table = above.isPresent() ? table.headedAt(above.getAsInt()) : table;
        }
        return table.body().isEmpty()
                ? Optional.empty()
                : Optional.of(new ListColumn(table, options)).filter(list -> !list.rows.isEmpty());
    }

    /** A row of words is one of headings if a column below it holds only addresses, or numbers the rows. */
    private static OptionalInt rowAboveValues(HeadedTable table) {
        List<Row> rows = table.body();
        for (int top = 0; top < Math.min(MAX_TITLES, rows.size() - 1); top++) {
            if (rows.get(top).cells().stream().anyMatch(cell -> cell.contains("@"))
                    || (top > 0 && !isTitle(rows, top - 1))) {
                break;
            }
            HeadedTable headed = table.headedAt(top);
            List<Integer> columns = headed.columns();
            Row heading = rows.get(top);
            if (columns.stream()
                    .anyMatch(column -> !HeadedTable.isValue(heading.cell(column))
                            && ((holdsAddresses(headed, column)
                                            && !heading.cell(column).isEmpty())
                                    || (columns.size() > 1
                                            && headed.body().size() > 1
                                            && headed.isNumbering(column))))) {
                return OptionalInt.of(top);
            }
        }
        return OptionalInt.empty();
    }

    private static boolean isTitle(List<Row> rows, int index) {
        return HeadedTable.isNarrow(rows, index)
                || IntStream.range(index + 1, Math.min(MAX_TITLES, rows.size()))
                        .anyMatch(i -> HeadedTable.followsGap(rows, i));
    }

    private static boolean holdsAddresses(HeadedTable table, int column) {
        return table.body().stream()
                .map(row -> row.cell(column))
                .allMatch(cell -> cell.isEmpty() || HeadedTable.isAddress(cell));
    }

    int index() {
        return column;
    }

    Optional<Row> heading() {
        return table.heading();
    }

    Input input() {
        SortedMap<Integer, String> cells = new TreeMap<>();
        rows.forEach(row -> cells.put(row.number(), row.cell(column)));
        return Input.of(table.source(), cells);
    }

    String range() {
        return "from " + rows.get(0).name(column) + " to "
                + rows.get(rows.size() - 1).name(column)
                + table.heading()
                        .map(row -> ", below the heading in row " + row.number())
                        .orElse("");
    }

    /** The first cell, if nothing in this file tells whether it is a heading or an element. */
    Optional<String> uncertainFirst() {
        Row first = rows.get(0);
        boolean likeTheNext = hasDigit(first) && (rows.size() == 1 || haveOneShape(first, rows.get(1))) && !hasTitle();
        boolean amongValues = first.cell(column).contains("@")
                || first.cells().stream().anyMatch(HeadedTable::isAddress)
                || (first.filled().size() > 1
                        && !hasTitle()
                        && !Headings.isPossible(first.cell(column))
                        && first.cells().stream().anyMatch(HeadedTable::isValue));
        return settled || likeTheNext || amongValues || HeadedTable.isValue(first.cell(column))
                ? Optional.empty()
                : Optional.of(first.cell(column));
    }

    /** Whether the top of the list stands out from the rest as a heading or title would. */
    boolean looksHeaded() {
        return hasTitle()
                || HeadedTable.isAddress(rows.get(rows.size() - 1).cell(column))
                || Headings.isPossible(rows.get(0).cell(column))
                || Headings.namesABallot(rows.get(0).cell(column))
                || hasHeadingWordNearTop()
                || standsAboveCodes();
    }

    /** The heading, if it is the file's first row and only its word makes it one. */
    Optional<String> headingByWordAlone() {
        return table.heading()
                .filter(row -> row.filled().size() == 1
                        && table.startsAtHeading()
                        && table.columns().size() == 1
                        && !HeadedTable.isValue(rows.get(0).cell(column)))
                .map(row -> row.cell(column));
    }

    BadInputException headingInDoubt() {
        return table.error(
                rows.get(0),
                column,
                "could be a heading or an element; say which with --header or --no-header"
                        + (hasTitle() || hasHeadingWordNearTop()
                                ? ", or name the heading below a title with --column NAME"
                                : ""));
    }

    /** With {@code --header} alone, a title could be taken for the heading, and the heading for an element. */
    void checkHeadingIsNoTitle(FileOptions options) {
        Optional<Row> heading = table.heading()
                .filter(row -> row.filled().size() == 1
                        && rows.size() > 1
                        && ((row.number() + 1 < rows.get(0).number() && !HeadedTable.followsGap(rows, 1))
                                || Headings.isSure(rows.get(0).cell(column)))
                        && !Headings.isUsual(row.cell(column))
                        && !HeadedTable.isValue(rows.get(0).cell(column))
                        && !options.column()
                                .filter(name -> Headings.same(row.cell(column), name))
                                .isPresent());
        if (heading.isPresent()) {
            throw table.error(
                    heading.get(), column, "could be a title or the heading; name the heading with --column NAME");
        }
    }

    /** A ranking is the order of its rows, so a column that ranks them otherwise must not be passed over. */
    void checkOrder() {
        for (int other : table.columns()) {
            if (other != column
                    && Headings.isRank(table.headingOf(other))
                    && rows.stream().allMatch(row -> row.cell(other).matches("[0-9]{1,9}"))) {
                for (int i = 1; i < rows.size(); i++) {
                    if (Integer.parseInt(rows.get(i).cell(other))
                            < Integer.parseInt(rows.get(i - 1).cell(other))) {
                        throw table.error(
                                rows.get(i),
                                other,
                                "is out of order; sort the rows best first, and number them from 1");
                    }
                }
            }
        }
    }

    /** Whether a few rows at the top are narrower than the table, or set off from it by the only gap. */
    private boolean hasTitle() {
        List<Row> all = table.body();
        List<Integer> gaps = IntStream.range(1, all.size())
                .filter(i -> HeadedTable.followsGap(all, i))
                .boxed()
                .collect(toList());
        return HeadedTable.isNarrow(all, 0)
                || (gaps.size() == 1 && gaps.get(0) < MAX_TITLES && gaps.get(0) < all.size() - 1);
    }

    private boolean hasHeadingWordNearTop() {
        return rows.stream().limit(MAX_TITLES).anyMatch(row -> Headings.isSure(row.cell(column)));
    }

    /** Whether all rows but the first have digits and, if it has one too, resemble each other as it does not. */
    private boolean standsAboveCodes() {
        List<Row> rest = rows.subList(1, rows.size());
        return !rest.isEmpty()
                && rest.stream().allMatch(this::hasDigit)
                && (!hasDigit(rows.get(0))
                        || rest.stream().allMatch(row -> HeadedTable.isValue(row.cell(column)))
                        || (rest.size() > 1 && rest.stream().allMatch(row -> haveOneShape(row, rest.get(0)))));
    }

    /** "Plan 9" and "Plan 10" have, and so have two codes such as "AB-123" and "XY-987", or two hashes. */
    private boolean haveOneShape(Row one, Row other) {
        String a = one.cell(column);
        String b = other.cell(column);
        return a.replaceAll("\\p{Nd}+", "0").equalsIgnoreCase(b.replaceAll("\\p{Nd}+", "0"))
                || (a.length() >= MIN_CODE_LENGTH
                        && a.length() == b.length()
                        && ((a + b).matches("[-:\\p{XDigit}]+") || codeShape(a).equals(codeShape(b))));
    }

    private static String codeShape(String cell) {
        return cell.replaceAll("[A-Z]", "A").replaceAll("[0-9]", "0");
    }

    private boolean hasDigit(Row row) {
        return row.cell(column).chars().anyMatch(Character::isDigit);
    }
}
