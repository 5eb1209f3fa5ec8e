package org.parley.cli.internal;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.cli.internal.Spreadsheet.Row;

/** A spreadsheet with a row for each party and a rank for each slot, perhaps below headings and beside names. */
final class RankTable {
    /** Far more than 1000 parties' ranks for 1000 slots take. */
    private static final int MAX_BYTES = 8 << 20;
    /** Also with the marks by which Excel keeps a number as text. A heading such as 21.03 is no number. */
    private static final Pattern NUMBER = Pattern.compile(
            "(?![0-9]{2}\\.[0-9]{2}$)(?:'|=\")?([+-]?[0-9]{1,9}(?:[.,][0-9]{0,30})?(?:[eE][+-]?[0-9]{1,3})?)\"?");

    private static final Pattern NOTES_HEADING = Pattern.compile("(?i)(notes?|comments?|remarks?):?");
    private static final Pattern NAMES_HEADING =
            Pattern.compile("(?i)(names?|party|parties|person|people|participants?|who|e-?mail|id|no\\.|#|slots?):?");
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand |sub)?totals?|sum|average|mean|score):?");

    private final String source;
    private final List<Row> headings;
    private final List<Row> parties;
    private final int width;
    private final int firstColumn;
    private final int endColumn;

    private RankTable(String source, List<Row> rows) {
        this.source = source;
        int first = 0;
        while (first < rows.size() && !holdsRanks(rows.get(first))) {
            first++;
        }
        if (first == rows.size()) {
            throw new BadInputException(
                    source
                            + " holds no ranks. It needs a row for each party, with a number for each slot and commas between them.");
        }
        List<Row> ranked = rows.subList(first, rows.size());
        this.width = Math.max(
                ranked.stream().mapToInt(RankTable::width).max().orElse(0),
                first == 0 ? 0 : width(rows.get(first - 1)));
        this.endColumn = first == 0 ? width : endOfSlots(rows.get(first - 1));
        this.firstColumn = firstColumn(rows.subList(0, first), ranked);
        // Below a heading for every slot, a row without numbers is a party whose ranks are wrong or missing.
        int headed = IntStream.range(0, first)
                .filter(i -> headsEverySlot(rows.get(i)))
                .map(i -> i + 1)
                .max()
                .orElse(first);
        this.headings = rows.subList(0, headed);
        this.parties = rows.subList(headed, rows.size());
    }

    static RankTable read(String source, byte[] file) {
        if (file.length > MAX_BYTES) {
            throw new BadInputException(
                    source + " is over the limit of " + (MAX_BYTES >> 20) + " MiB for a table of ranks.");
        }
        return new RankTable(source, Spreadsheet.read(source, file, RankTable::isNumber));
    }

    /** Each party's ranks, from 0 to {@code levels}. */
    List<Input> inputs(int levels) {
        checkLabels();
        return parties.stream()
                .map(row -> Input.of(IntStream.range(firstColumn, endColumn)
                        .mapToObj(column -> rank(row, column, levels))
                        .toList()))
                .toList();
    }

    /** Which cells were taken for ranks, if some others were not. */
    Optional<String> note() {
        return headings.isEmpty() && firstColumn == 0
                ? Optional.empty()
                : Optional.of("Reading " + parties.size() + " parties' ranks from "
                        + Spreadsheet.name(parties.get(0), firstColumn) + " to "
                        + Spreadsheet.name(parties.get(parties.size() - 1), endColumn - 1) + ".");
    }

    private String rank(Row row, int column, int levels) {
        Matcher number = NUMBER.matcher(row.cell(column));
        if (row.cell(column).isEmpty()) {
            throw error(row, column, "is empty; write a rank, or 0 for \"can't come\"");
        }
        if (number.matches()) {
            BigDecimal rank = new BigDecimal(number.group(1).replace(',', '.')).stripTrailingZeros();
            if (rank.scale() <= 0 && rank.signum() >= 0 && rank.compareTo(BigDecimal.valueOf(levels)) <= 0) {
                return rank.toPlainString();
            }
        }
        throw error(row, column, "must be a whole number from 0 to " + levels);
    }

    /** Refuses rows that could be a party as well as something else. */
    private void checkLabels() {
        Row top = parties.get(0);
        if (headings.isEmpty()
                && firstColumn > 0
                && label(top).isEmpty()
                && !label(parties.get(parties.size() - 1)).isEmpty()) {
            throw error(
                    top,
                    firstColumn - 1,
                    "is empty, so its row could hold headings or ranks; write Name there for headings, or a party's name");
        }
        for (Row row : parties) {
            if (TOTAL.matcher(label(row)).matches()) {
                throw error(row, 0, "starts what looks like a row of totals; remove the row, or rename the party");
            }
        }
    }

    private String label(Row row) {
        return IntStream.range(0, firstColumn).mapToObj(row::cell).collect(joining());
    }

    private boolean headsEverySlot(Row row) {
        return IntStream.range(firstColumn, endColumn)
                .noneMatch(column -> row.cell(column).isEmpty());
    }

    /** Columns on the right are left out only if their heading says that they are no slots. */
    private int endOfSlots(Row heading) {
        int end = width;
        while (end > 1
                && (NAMES_HEADING.matcher(heading.cell(end - 1)).matches()
                        || NOTES_HEADING.matcher(heading.cell(end - 1)).matches())) {
            end--;
        }
        return end;
    }

    /** Columns on the left are labels if all that they hold is words, or if their heading says so. */
    private int firstColumn(List<Row> above, List<Row> ranked) {
        Optional<Row> heading = above.stream().reduce((earlier, later) -> later).filter(row -> width(row) == width);
        for (int column = 0; column < endColumn - 1; column++) {
            int here = column;
            boolean named = heading.filter(
                            row -> NAMES_HEADING.matcher(row.cell(here)).matches())
                    .isPresent();
            if (!named && ranked.stream().anyMatch(row -> !isLabel(row.cell(here)))) {
                if (heading.isPresent() && heading.get().cell(column).isEmpty()) {
                    throw error(
                            heading.get(),
                            column,
                            "is empty, so its column could hold ranks or number the parties; write Party there, or a slot's name");
                }
                return column;
            }
        }
        return endColumn - 1;
    }

    /** Numbers beside a heading such as "Name" are headings too. */
    private static boolean holdsRanks(Row row) {
        List<String> filled =
                row.cells().stream().filter(cell -> !cell.isEmpty()).toList();
        return !NAMES_HEADING.matcher(filled.get(0)).matches()
                && filled.stream().anyMatch(RankTable::isNumber);
    }

    private static boolean isLabel(String cell) {
        return cell.isEmpty() || (!isNumber(cell) && cell.codePoints().anyMatch(Character::isLetter));
    }

    private static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    private static int width(Row row) {
        int width = row.cells().size();
        while (row.cell(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private BadInputException error(Row row, int column, String complaint) {
        return new BadInputException(source + ", row " + row.number() + ", column " + (column + 1) + ": cell "
                + Spreadsheet.name(row, column) + " " + complaint + ".");
    }
}
