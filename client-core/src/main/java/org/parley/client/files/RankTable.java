package org.parley.client.files;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.client.files.Spreadsheet.Row;

/** A spreadsheet with a row for each party and a rank for each slot, perhaps below headings and beside names. */
public final class RankTable {
    /** Far more than 1000 parties' ranks for 1000 slots take. */
    private static final int MAX_BYTES = 8 << 20;
    /** Also with the marks by which Excel keeps a number as text. A heading such as 21.03 is no number. */
    private static final Pattern NUMBER =
            Pattern.compile("(?![0-9]{2}\\.[0-9]{2}$)'?([+-]?[0-9]{1,9}(?:[.,][0-9]{0,30})?(?:[eE][+-]?[0-9]{1,3})?)");

    private static final Pattern NOTES_HEADING = Pattern.compile("(?i)(notes?|comments?|remarks?):?");
    private static final Pattern NAMES_HEADING = Pattern.compile(
            "(?i)(names?|nom|nombre|nome|party|parties|person|people|participants?|teilnehmer|wer|who|timestamp|zeitstempel|e-?mail address|nr\\.?|e-?mail|id|no\\.|#|slots?):?");

    private final String source;
    private final List<Row> headings;
    private final List<Row> parties;
    private final int width;
    private final int firstColumn;
    private final int endColumn;

    private RankTable(String source, List<Row> rows, FileOptions options) {
        this.source = source;
        int first = 0;
        while (first < rows.size()
                && rows.get(first).filled().size() < 2
                && rows.get(rows.size() - 1).width() > 1
                && options.saysHeader()) {
            first++;
        }
        first = Math.min(rows.size(), options.saysHeader() ? first + 1 : 0);
        while (first < rows.size() && !options.saysNoHeader() && !holdsRanks(rows.get(first))) {
            first++;
        }
        if (first == rows.size()) {
            throw new BadInputException(
                    source
                            + " holds no ranks. It needs a row for each party, with a number for each slot and commas between them.");
        }
        List<Row> ranked = rows.subList(first, rows.size());
        this.width = Math.max(
                ranked.stream().mapToInt(Row::width).max().orElse(0),
                first == 0 ? 0 : rows.get(first - 1).width());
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

    /** Names in an old code page do no harm, since only the ranks are used. */
    public static RankTable read(UserFile file, FileOptions options) {
        if (file.bytes().length > MAX_BYTES) {
            throw new BadInputException(
                    file + " is over the limit of " + (MAX_BYTES >> 20) + " MiB for a table of ranks.");
        } else if (options.column().isPresent()) {
            throw new BadInputException("A table of ranks has a column for each slot. Leave out --column.");
        }
        file.refuseWorkbook();
        String lenient = file.lenientText();
        String text =
                options.encoding().isPresent() || lenient.indexOf(0) >= 0 ? file.text(options.encoding()) : lenient;
        return new RankTable(file.name(), Spreadsheet.read(file.name(), text, Spreadsheet.DELIMITERS), options);
    }

    /** Each party's ranks, from 0 to {@code levels}. */
    public List<Input> inputs(int levels) {
        checkLabels();
        return parties.stream()
                .map(row -> Input.of(IntStream.range(firstColumn, endColumn)
                        .mapToObj(column -> rank(row, column, levels))
                        .collect(toList())))
                .collect(toList());
    }

    /** Which cells were taken for ranks, if some others were not. */
    public Optional<String> note() {
        return headings.isEmpty() && firstColumn == 0
                ? Optional.empty()
                : Optional.of("Reading " + parties.size() + " parties' ranks from "
                        + parties.get(0).name(firstColumn) + " to "
                        + parties.get(parties.size() - 1).name(endColumn - 1) + ".");
    }

    private String rank(Row row, int column, int levels) {
        Matcher number = number(row.cell(column));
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
            if (Headings.isTotal(label(row))) {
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
        Optional<Row> heading = above.stream().reduce((earlier, later) -> later).filter(row -> row.width() == width);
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
        List<String> filled = row.filled();
        return !NAMES_HEADING.matcher(filled.get(0)).matches()
                && filled.stream().anyMatch(RankTable::isNumber);
    }

    private static boolean isLabel(String cell) {
        return cell.isEmpty()
                || (!isNumber(cell) && cell.codePoints().anyMatch(c -> Character.isLetter(c) || c == 0xFFFD));
    }

    private static boolean isNumber(String cell) {
        return number(cell).matches();
    }

    private static Matcher number(String cell) {
        return NUMBER.matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC));
    }

    private BadInputException error(Row row, int column, String complaint) {
        return new BadInputException(source + ", row " + row.number() + ", column " + (column + 1) + ": cell "
                + row.name(column) + " " + complaint + ".");
    }
}
